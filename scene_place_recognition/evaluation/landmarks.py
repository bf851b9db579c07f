"""From an unlabelled recording to its ranked views."""

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks
from ..descriptors.gist import Gist
from ..errors import RecordingError
from ..progress import Progress
from ..recognition.landmarks import FEWEST_VIEWS, SHORTEST_S, Landmarks, rank_views
from ..recordings import Recording
from ..settings import Settings
from ..training.describing import survey_recording
from ..training.embedding import embed
from ..training.thinning import changed_views


def find_landmarks(recording: Recording, progress: Progress | None = None) -> Landmarks:
    times_s, blocks = survey_recording(recording, progress)
    rows = _views_to_rank(blocks) if len(times_s) else np.empty(0, int)
    if len(rows) < FEWEST_VIEWS or np.ptp(times_s[rows]) < SHORTEST_S:
        raise RecordingError(
            f"{recording.path}: too short, blank or still to rank; "
            f"it takes at least {FEWEST_VIEWS} different views over {SHORTEST_S:g} s"
        )
    return rank_views(times_s[rows], embed(times_s[rows], {name: block[rows] for name, block in blocks.items()}))


def _views_to_rank(blocks: Blocks) -> Array:
    """A wait counts once, or a long one in front of a bare wall would make the wall the best landmark."""
    count = len(blocks["gist"])
    return changed_views(blocks["gist"], np.zeros(count), np.arange(count), Gist(Settings(), {}).spread)
