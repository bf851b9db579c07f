"""The kernels' widths and levels, from the training views alone."""

import numpy as np
from scipy import ndimage

from ..arrays import Array
from ..descriptors import Blocks
from ..recognition.filters.chance import NEVER_CHANCE
from ..recognition.kernels import Kernels, project, similarities
from ..recognition.projection import Projection
from ..recognition.views import Views
from .cells import swap_halves
from .rivals import NEARBY_S, Rivals, find_rivals
from .thinning import evenly

_PROBES = 400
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
    levels = [_levels(features, views, projections, in_colour)]
    levels.append(levels[0] if in_grey.keys() == in_colour.keys() else _levels(features, views, projections, in_grey))
    offsets, twins = map(np.stack, zip(*levels, strict=True))
    return Kernels(features, offsets, twins, _WIDTH)


def _levels(features: Array, views: Views, projections: dict[str, Projection], blocks: Blocks) -> tuple[Array, Array]:
    """The (m,) offsets and twins for frames with these blocks."""
    rivals = find_rivals(project(projections, blocks), features, views)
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
    return float(np.median((similarities(project(projections, decoys), features) - penalties).max(axis=1)))


def _twins(rivals: Rivals) -> Array:
    """(m,) bool: the stretches of the route that another place matches as well as a second drive would."""
    is_alike = ndimage.median_filter(rivals.similarity, _TWIN_VIEWS) > _TWIN_SIMILARITY
    return np.asarray(ndimage.maximum_filter1d(is_alike, 2 * _TWIN_VIEWS + 1))
