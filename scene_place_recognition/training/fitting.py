"""A table of views -> a model. Growing or editing a model changes the table and comes back here."""

import numpy as np

from ..arrays import Array
from ..descriptors import Describer
from ..descriptors.base import Descriptor
from ..errors import ModelError
from ..recognition.model import Model
from ..recognition.projection import Projection
from ..recognition.views import ViewTable
from ..settings import Settings
from .calibration import parzen_kernels, route_kernels
from .projections import principal_components, slow_features
from .thinning import changed_views, within_budget
from .workers import thread_map


def fit(table: ViewTable, settings: Settings) -> Model:
    """Thin the views, learn a projection for each block, and put a kernel around each view."""
    descriptors = _usable(table, Describer(settings, table.learned).descriptors)
    leader = next(iter(descriptors))
    rows = np.flatnonzero(~np.isnan(table.blocks[leader][:, 0]))
    if settings.method == "route":
        rows = changed_views(table.blocks[leader], table.views.place, rows, descriptors[leader].spread)
    learned = thread_map(lambda name: _learn(table, name, rows, descriptors, settings), descriptors)
    projections = dict(zip(descriptors, learned, strict=True))
    rows = rows[within_budget(table.views.place[rows], settings.views_per_place)]
    views = table.views[rows]
    blocks = {name: table.blocks[name][rows].astype(np.float32) for name in projections}
    features = np.nan_to_num(
        np.concatenate([projections[name](blocks[name], 1)[0] for name in blocks], axis=1)
    ).T.copy()
    if settings.method == "route":
        blocks = {name: np.nan_to_num(block) for name, block in blocks.items()}
        in_grey = {name: block for name, block in blocks.items() if not descriptors[name].needs_colour}
        kernels = route_kernels(features, views, projections, blocks, in_grey or blocks)
    else:
        kernels = parzen_kernels(features, views)
    return Model(settings, table.learned, table.site, views, projections, kernels)


def _usable(table: ViewTable, descriptors: dict[str, Descriptor]) -> dict[str, Descriptor]:
    """Those that saw most of every place. Colour would count against a place that was taught in grey."""
    place, counts = table.views.place, np.bincount(table.views.place)
    usable = {
        name: descriptor
        for name, descriptor in sorted(descriptors.items(), key=lambda item: item[1].needs_colour)
        if np.all(np.bincount(place, np.isnan(table.blocks[name][:, 0])) <= counts / 2)
    }
    if not usable:
        raise ModelError(f"the descriptors ({', '.join(descriptors)}) see nothing in most frames of some place")
    return usable


def _learn(
    table: ViewTable, name: str, rows: Array, descriptors: dict[str, Descriptor], settings: Settings
) -> Projection:
    """The descriptor with the most weight gets all of `settings.dimensions`, and the others in proportion."""
    block, descriptor = table.blocks[name], descriptors[name]
    rows = rows[~np.isnan(block[rows, 0])]
    dimensions = max(round(settings.dimensions * descriptor.weight / max(d.weight for d in descriptors.values())), 1)
    if settings.method == "route":
        return slow_features(block, rows, table.views.timeline_s()[rows], descriptor, dimensions)
    return principal_components(block, rows, dimensions)
