"""The kernels' widths and levels, from the training views alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array
from ..descriptors import Blocks
from ..recognition.filters.chance import NEVER_CHANCE
from ..recognition.kernels import Kernels, project, similarities
from ..recognition.projection import Projection
from ..recognition.views import Views
from .cells import swap_halves
from .rivals import NEARBY_S, Rivals, find_rivals
from .thinning import evenly
from .workers import thread_map

_PROBES = 400
_BATCH = 256  # views projected at once, since each is held at every turn
_WIDTH = 0.03
_GENERIC_PENALTY = 0.5
_RIVAL_MARGIN = 0.09
_TWIN_SIMILARITY = 0.7
_TWIN_VIEWS = 9
_PARZEN_WIDTH = 0.4


def parzen_kernels(features: Array, views: Views) -> Kernels:
    """The paper's kernels, exp(-|v - vᵢ|² / σ²), with σ a share of the usual distance to a view of another time."""
    offsets, times_s = np.square(features).sum(axis=0) / 2, views.timeline_s()
    probes = evenly(len(views), _PROBES)
    squares = 2 * (offsets[probes, None] + offsets - features[:, probes].T @ features)
    is_far = np.abs(times_s[probes, None] - times_s) > min(NEARBY_S, np.ptp(times_s) / 4)
    usual_square = float(np.median(squares.min(axis=1, where=is_far, initial=squares.max())))
    variance = _PARZEN_WIDTH**2 * max(usual_square, 1e-2 * float(offsets.mean()), 1e-9)
    return Kernels(features, np.stack([offsets, offsets]), np.zeros((2, len(views)), bool), variance / 2)


def route_kernels(
    features: Array, views: Views, projections: dict[str, Projection], in_colour: Blocks, in_grey: Blocks
) -> Kernels:
    """Kernels whose log is positive where a frame matches a view better than chance would.

    `in_colour` holds the views' blocks, and `in_grey` those of them that a grey camera gives.
    """
    cameras = [in_colour] if in_grey.keys() == in_colour.keys() else [in_colour, in_grey]
    levels = thread_map(lambda blocks: _levels(features, views, projections, blocks), cameras)
    offsets, twins = map(np.stack, zip(levels[0], levels[-1], strict=True))
    return Kernels(features, offsets, twins, _WIDTH)


def _levels(features: Array, views: Views, projections: dict[str, Projection], blocks: Blocks) -> tuple[Array, Array]:
    """The (m,) offsets and twins for frames with these blocks."""
    batches = ({name: block[at : at + _BATCH] for name, block in blocks.items()} for at in range(0, len(views), _BATCH))
    frames = np.concatenate([_turned(projections, batch) for batch in batches], axis=1)
    rivals = find_rivals(frames, features, views)
    penalties = _GENERIC_PENALTY * (rivals.crowding - rivals.crowding.mean())
    by_decoys = _decoy_level(features, penalties, projections, blocks)
    by_rivals = np.median(rivals.similarity - penalties) + _RIVAL_MARGIN
    chance = min(max(by_decoys, by_rivals), NEVER_CHANCE)
    return np.asarray(chance + penalties, np.float32), _twins(rivals)


def _decoy_level(features: Array, penalties: Array, projections: dict[str, Projection], blocks: Blocks) -> float:
    """What the best match of a stranger's frame scores, judged by real views with their halves swapped.

    Those show a building that does not exist, but is made of the same things. Rivals alone cannot tell: in a building
    of few and distinct rooms, they are less like each other than a stranger is like either.
    """
    rows = evenly(len(penalties), _PROBES)
    decoys = {
        name: swap_halves(block[rows], projections[name].turns.shape[1])
        for name, block in blocks.items()
        if projections[name].has_cells
    }
    if not decoys:
        return 0.0
    return float(np.median((similarities(_turned(projections, decoys), features) - penalties).max(axis=1)))


def _turned(projections: dict[str, Projection], blocks: Blocks) -> Array:
    """(turns, n, dimensions): the frames at each turn, without their decoys."""
    return project(projections, blocks)[:-1]


def _twins(rivals: Rivals) -> Array:
    """(m,) bool: the stretches of the route that another place matches as well as a second drive would."""
    is_mostly_alike = _around(rivals.similarity > _TWIN_SIMILARITY, _TWIN_VIEWS // 2).mean(axis=1) > 0.5
    return np.asarray(_around(is_mostly_alike, _TWIN_VIEWS).any(axis=1))


def _around(values: Array, reach: int) -> Array:
    """(m,) -> (m, 2 * reach + 1): each value with its neighbours."""
    return sliding_window_view(np.pad(values, reach, "symmetric"), 2 * reach + 1)
