"""What must hold in a model that comes from a file, so that it can neither crash the robot nor mislead it."""

import numpy as np

from ..arrays import Array
from ..descriptors import Describer
from ..errors import ModelError
from ..names import place_name
from .model import Model
from .views import MAX_PLACES, MAX_VIEWS, Site, Views, ViewTable

_LARGEST_VALUE = 1e9
_MOST_TURNS = 16


def check_model(model: Model) -> None:
    _check_views(model.views, model.site)
    _require(bool(model.projections), "it has no projection")
    for name, projection in model.projections.items():
        descriptor = model.describer.descriptors[name]
        turns, columns, pooled = projection.turns.shape
        _require(0 < turns <= _MOST_TURNS and descriptor.length % columns == 0, f"the turns of {name} do not fit it")
        length = descriptor.length // columns * pooled
        _check_array(f"the turns of {name}", projection.turns, "f", (turns, columns, pooled))
        _check_array(f"the mean of {name}", projection.mean, "f", (length,))
        _check_array(f"the basis of {name}", projection.basis, "f", (length, max(projection.basis.shape[1], 1)))
        _require(1e-9 < projection.weight < _LARGEST_VALUE, f"the weight of {name} is not positive")
    _require(len({len(p.turns) for p in model.projections.values()} - {1}) <= 1, "the blocks differ in their turns")
    dimensions, count = sum(p.basis.shape[1] for p in model.projections.values()), len(model.views)
    _check_array("the features", model.kernels.features, "f", (dimensions, count))
    _check_array("the offsets", model.kernels.offsets, "f", (2, count))
    _check_array("the twins", model.kernels.twins, "b", (2, count))
    _require(1e-12 < model.kernels.width < _LARGEST_VALUE, "the kernel width is not positive")


def check_table(table: ViewTable) -> None:
    _check_views(table.views, table.site)
    descriptors = Describer(table.settings, table.learned).descriptors
    _require(table.blocks.keys() == descriptors.keys(), "the table's blocks are not those of its descriptors")
    for name, block in table.blocks.items():
        fits = block.shape == (len(table.views), descriptors[name].length) and block.dtype == np.float16
        _require(fits, f"the shape or type of the block {name} is wrong")
        is_sound = np.isfinite(block).all(axis=1) | np.isnan(block[:, 0])
        _require(bool(is_sound.all()), f"there are absurd numbers in the block {name}")


def _check_views(views: Views, site: Site) -> None:
    _require(2 <= len(site.places) <= MAX_PLACES and len(views) <= MAX_VIEWS, "its size is past the limits")
    _require(site.places == tuple(dict.fromkeys(map(place_name, site.places))), "a place's name is unusable")
    _require(all(isinstance(text, str) for text in (*site.drives, site.pose_frame, site.map_id)), "a name is not text")
    _require([isinstance(n, int) and n > 0 for n in site.camera_size] == [True, True], "the camera has no size")
    for name, indices, names in (("place", views.place, site.places), ("drive", views.drive, site.drives)):
        _check_array(f"the views' {name}s", indices, "i", (len(views),))
        _require(indices.min() >= 0 and indices.max() < len(names), f"a view is of an unknown {name}")
    _require(len(np.unique(views.place)) == len(site.places), "a place has no views")
    _check_array("the views' times", views.time_s, "f", (len(views),), largest=np.inf)
    _check_array("the views' poses", np.nan_to_num(views.pose), "f", (len(views), 3))


def _check_array(name: str, array: Array, kind: str, shape: tuple[int, ...], largest: float = _LARGEST_VALUE) -> None:
    _require(array.shape == shape and array.dtype.kind == kind, f"the shape or type of {name} is wrong")
    _require(-largest < float(array.min()) and float(array.max()) < largest, f"there are absurd numbers in {name}")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ModelError(f"damaged: {fault}")
