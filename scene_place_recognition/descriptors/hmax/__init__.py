"""HMAX, and the pooling over perspective of Ko, Leibo and Poggio as a descriptor for real buildings."""

import cv2
import numpy as np

from ...arrays import Array
from ...errors import ModelError
from ...settings import Settings
from ..base import Arrays, Descriptor, Sampler, to_grey
from .c1 import C1, flatten
from .templates import Templates, unit
from .whitening import Whitening

TEMPLATES = 384
STRETCH_S = 1.0
_VIEWS_PER_TEMPLATE = 6
_DIMENSIONS = 192
_WHITENING_STRENGTH = 0.5
_SIZE = (64, 48)  # finer pictures were slower and no more accurate
_BANDS = 4


class Hmax(Descriptor):
    """The poster's architecture B: how like each template the frame's C1 is, at the best of the template's views.

    A template is a short stretch of a training drive, so its views show one scene from a changing perspective.
    """

    spread = 1.0

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        self._c1 = C1(_SIZE[::-1], _BANDS)
        mean, basis, views = (learned.get(name, np.empty(0)) for name in ("mean", "basis", "views"))
        length = len(_features(self._c1, np.zeros(_SIZE[::-1], np.uint8)))
        fits = views.ndim == 3 and views.size and (mean.shape, basis.shape) == ((length,), (length, views.shape[2]))
        if not fits or not all(array.dtype.kind == "f" and np.isfinite(array).all() for array in (mean, basis, views)):
            raise ModelError("the templates of the descriptor `hmax` are missing or damaged")
        self._whitening = Whitening(mean, basis)
        self._templates = Templates(np.concatenate(views), "dot")
        self.length = len(views)

    @classmethod
    def learn(cls, settings: Settings, sample: Sampler) -> Arrays:
        """`views` is (templates, views, dimensions): whitened C1 features, not pictures."""
        c1 = C1(_SIZE[::-1], _BANDS)
        stretches = [_stretch_features(c1, stretch) for stretch in sample(TEMPLATES, STRETCH_S) if stretch]
        if not stretches:
            raise ModelError("the descriptor `hmax` found no usable frames to take its templates from")
        distinct = np.unique(np.concatenate(stretches), axis=0)
        whitening = Whitening.fit(distinct, min(max(len(distinct) // 2, 1), _DIMENSIONS), _WHITENING_STRENGTH)
        views = unit(whitening(np.array(stretches))).astype(np.float16)
        return {"mean": whitening.mean, "basis": whitening.basis, "views": views}

    def describe(self, thumbnail: Array) -> Array:
        similarities = self._templates.scores(self._whitening(_features(self._c1, thumbnail)))
        return np.asarray(similarities.reshape(self.length, -1).max(axis=1), np.float32)


def _stretch_features(c1: C1, stretch: list[Array]) -> Array:
    """(views, length) features of evenly spaced frames. A stretch with too few frames repeats some."""
    picks = np.linspace(0, len(stretch) - 1, _VIEWS_PER_TEMPLATE).round().astype(int)
    features = {index: _features(c1, stretch[index]) for index in set(picks)}
    return np.array([features[index] for index in picks])


def _features(c1: C1, thumbnail: Array) -> Array:
    """The square root keeps a few strong edges from deciding the match."""
    grey = cv2.resize(to_grey(thumbnail), _SIZE, interpolation=cv2.INTER_AREA)
    return unit(np.sqrt(flatten(c1(grey))))
