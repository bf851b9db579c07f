"""Telling whether a model was trained on a recording. Names cannot tell: bags are copied, renamed and named alike."""

from functools import partial
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..images import Picture, thumbnail
from ..recognition.model import Model
from ..recordings import Recording
from .pictures import convert_frames

_PROBES = slice(0, 30, 7)  # of a drive's views; all early, so that little of a recording has to be read
_ROUNDING = 0.01  # float16 moves features far less than this, and sensor noise far more


def training_drives(model: Model, recording: Recording) -> list[int]:
    """The indices into `model.drives` whose views are this recording's own frames, at the same times."""
    views = model.views
    bounds = np.searchsorted(views.drive, np.arange(len(model.drives) + 1)).tolist()
    probes = [range(start, stop)[_PROBES] for start, stop in pairwise(bounds)]
    times_s = [float(views.time_s[view]) for drive in probes for view in drive]
    found = convert_frames(recording, times_s, partial(_leading_features, model))

    def is_there(view: int) -> bool:
        features = found.get(float(views.time_s[view]))
        if features is None:
            return False
        stored = model.kernels.features[: len(features), view]
        return bool(np.linalg.norm(features - stored) <= _ROUNDING * np.linalg.norm(stored))

    return [number for number, drive in enumerate(probes) if drive and all(map(is_there, drive))]


def _leading_features(model: Model, picture: Picture | Array) -> Array | None:
    """The projection of a frame's first block, as `fit` stores it for a view; None for a blank frame."""
    name, projection = next(iter(model.projections.items()))
    block = model.describer(thumbnail(picture, model.settings.thumbnail_size)).get(name)
    return None if block is None else projection(block, 1)[0, 0]
