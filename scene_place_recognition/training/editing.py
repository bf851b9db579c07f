"""Growing and editing a table of views. Each function returns a new table."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..errors import LabelError
from ..images.picture import is_same_shape
from ..names import place_key, place_name
from ..recognition.views import Site, Views, ViewTable

logger = logging.getLogger(__name__)


def join(tables: Sequence[ViewTable]) -> ViewTable:
    """One table of all the drives. They must have been described with the same settings."""
    if len(tables) > 1:  # finding repeats hashes every view
        tables = _without_repeats(tables)
    first = tables[0]
    if len(tables) == 1:
        return first
    on_map = _common_map([table.site for table in tables])
    places: list[str] = []
    drives: list[str] = []
    columns = []
    for table in tables:
        _compare_cameras(table.site, first.site)
        views, pose = table.views, table.views.pose if _is_on(table.site, *on_map) else table.views.pose * np.nan
        columns.append((views.drive + len(drives), views.time_s, views.place + len(places), pose))
        places += table.site.places
        drives += table.site.drives
    site = Site(tuple(places), tuple(drives), first.site.camera_size, *on_map)
    views = Views(*map(np.concatenate, zip(*columns, strict=True)))
    blocks = {name: np.concatenate([table.blocks[name] for table in tables]) for name in first.blocks}
    return _with_names(replace(first, site=site, views=views, blocks=blocks), places)


def rename(table: ViewTable, old: str, new: str) -> ViewTable:
    index, name = _index_of(table, old), place_name(new)
    names = list(table.site.places)
    if place_key(name) in map(place_key, names[:index] + names[index + 1 :]):
        raise LabelError(f"there is already a place called {name}; merge the two instead")
    names[index] = name
    return _with_names(table, names)


def merge(table: ViewTable, place: str, into: str) -> ViewTable:
    names = list(table.site.places)
    names[_index_of(table, place)] = names[_index_of(table, into)]
    return _with_names(table, names)


def remove(table: ViewTable, places: Iterable[str]) -> ViewTable:
    indices = [_index_of(table, place) for place in places]
    return _with_names(table[~np.isin(table.views.place, indices)], table.site.places) if indices else table


def _index_of(table: ViewTable, place: str) -> int:
    keys = [place_key(name) for name in table.site.places]
    if place_key(place) not in keys:
        raise LabelError(f"there is no place called {place!r}; the places are {', '.join(table.site.places)}")
    return keys.index(place_key(place))


def _with_names(table: ViewTable, names: Sequence[str]) -> ViewTable:
    """Give the places these names. Those that then share a name become one. Places and drives without views go."""
    first: dict[str, int] = {}
    same_as: Array = np.array([first.setdefault(place_key(name), index) for index, name in enumerate(names)])
    kept, place = np.unique(same_as[table.views.place], return_inverse=True)
    driven, drive = np.unique(table.views.drive, return_inverse=True)
    site = replace(table.site, places=tuple(names[i] for i in kept), drives=tuple(table.site.drives[i] for i in driven))
    return replace(
        table, site=site, views=replace(table.views, place=place.astype(np.int32), drive=drive.astype(np.int32))
    )


def _without_repeats(tables: Sequence[ViewTable]) -> list[ViewTable]:
    """The tables that have new views, with those views alone. A drive that is given twice would count double."""
    seen: set[tuple[str, float, int]] = set()
    kept = []
    for table in tables:
        marks = _marks(table)
        is_new = np.array([mark not in seen for mark in marks], bool)
        seen.update(marks)
        if not is_new.all():
            repeats = f"{np.count_nonzero(~is_new):,} of its {len(marks):,} views"
            logger.warning("%s: the model already has %s, and keeps them once", table.site.drives[0], repeats)
            table = _with_names(table[is_new], table.site.places)
        if is_new.any():
            kept.append(table)
    return kept


def _marks(table: ViewTable) -> list[tuple[str, float, int]]:
    """Each view's place, time and a hash of its blocks."""
    keys = [place_key(name) for name in table.site.places]
    hashes = (hash(b"".join(map(np.ndarray.tobytes, rows))) for rows in zip(*table.blocks.values(), strict=True))
    return list(zip((keys[place] for place in table.views.place), table.views.time_s.tolist(), hashes, strict=True))


def _common_map(sites: Sequence[Site]) -> tuple[str, str]:
    """The first frame and map that any poses are in."""
    frame = next((site.pose_frame for site in sites if site.pose_frame), "")
    return frame, next((site.map_id for site in sites if site.map_id and site.pose_frame == frame), "")


def _is_on(site: Site, frame: str, map_id: str) -> bool:
    is_on = site.pose_frame in ("", frame) and site.map_id in ("", map_id)
    if not is_on:
        logger.warning("%s: its poses are on another map than the model's, and are left out", ", ".join(site.drives))
    return is_on


def _compare_cameras(site: Site, first: Site) -> None:
    if not is_same_shape(site.camera_size, first.camera_size):
        shapes = "{}x{}, not {}x{}".format(*site.camera_size, *first.camera_size)
        logger.warning("%s: its camera has another shape (%s), so its views may not match", site.drives[0], shapes)
