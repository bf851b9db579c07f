"""Labels as polygons on the map, in a small YAML file:

kitchen: [[0, 0], [4, 0], [4, 3], [0, 3]]
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

from ...arrays import Array
from ...errors import LabelError
from ...names import place_key, place_name
from ...text_files import compose_yaml, read_text
from ..poses import Track

AREA_SUFFIXES = (".yaml", ".yml")
MAX_CORNERS = 100_000


@dataclass(frozen=True)
class Areas:
    """Each place's polygon, (corners, 2) in metres, and the track that passes through them."""

    places: list[str]
    polygons: list[Array]
    track: Track
    source: str

    def indices_at(self, times_s: Array) -> Array:
        """Return (n,): an index into `places`, or -1 outside them all. Where two overlap, the smaller wins."""
        points = self.track.poses_at(times_s)[:, :2]
        indices = np.full(len(points), -1)
        for index in np.argsort([-_area(polygon) for polygon in self.polygons], kind="stable"):
            indices[_inside(points, self.polygons[index])] = index
        return indices


def read_areas(path: Path, track: Track) -> Areas:
    root = compose_yaml(path, read_text(path, LabelError), LabelError)
    places, polygons, corners = [], [], 0
    for key, value in _entries(path, root):
        try:
            places.append(place_name(key.value if isinstance(key, yaml.ScalarNode) else ""))
            polygons.append(_read_polygon(value))
            if (corners := corners + len(polygons[-1])) > MAX_CORNERS:
                raise LabelError(f"the file is past the limit of {MAX_CORNERS:,} corners")
        except LabelError as error:
            raise LabelError(f"{path}: line {key.start_mark.line + 1}: {error}") from None
    areas = Areas(places, polygons, track, str(path))
    if (areas.indices_at(track.times_s) < 0).all():
        (left, bottom), (right, top) = track.poses[:, :2].min(axis=0), track.poses[:, :2].max(axis=0)
        raise LabelError(
            f"{path}: the robot never enters these polygons; it drove within "
            f"x = {left:.1f} to {right:.1f} m and y = {bottom:.1f} to {top:.1f} m"
        )
    return areas


def _entries(path: Path, root: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise LabelError(f"{path}: expected a line for each place, such as `kitchen: [[0, 0], [4, 0], [4, 3]]`")
    key, value = root.value[0]
    if len(root.value) == 1 and isinstance(value, yaml.MappingNode) and place_key(str(key.value)) == "places":
        return _entries(path, value)
    return list(root.value)


def _read_polygon(node: yaml.Node) -> Array:
    corners = node.value if isinstance(node, yaml.SequenceNode) else []
    if len(corners) < 3 or not all(isinstance(c, yaml.SequenceNode) and len(c.value) == 2 for c in corners):
        raise LabelError("a place needs three or more [x, y] corners in metres, with decimal points")
    polygon = np.array([[_read_metres(number) for number in corner.value] for corner in corners])
    if _crosses_itself(polygon) or _area(polygon) == 0:
        raise LabelError("the corners must go round the place in order, and enclose some floor")
    return polygon


def _read_metres(node: yaml.Node) -> float:
    try:
        if abs(metres := float(node.value.replace("\u2212", "-"))) < 1e9:
            return metres
    except (AttributeError, ValueError):
        pass
    raise LabelError(f"{node.value if isinstance(node, yaml.ScalarNode) else '[...]'!r} is not a number of metres")


def _area(polygon: Array) -> float:
    """The shoelace formula."""
    x, y = (polygon - polygon[0]).T
    return float(abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2)


def _crosses_itself(polygon: Array) -> bool:
    """Catch a room whose four corners are listed row by row, which makes a bow tie."""
    if len(polygon) != 4:
        return False
    edges = np.roll(polygon, -1, axis=0) - polygon
    following = np.roll(edges, -1, axis=0)
    turns = np.sign(edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0])
    return bool((turns > 0).sum() == (turns < 0).sum() == 2)


def _inside(points: Array, polygon: Array) -> Array:
    """The even-odd rule: a ray from a point inside crosses an odd number of edges. NaN is outside."""
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return inside
