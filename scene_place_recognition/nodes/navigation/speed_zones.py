"""The limit that Nav2's speed filter set before this node was there to hear it.

The filter publishes only when its limit changes, and does not latch. But its mask is latched, and can be read here.
"""

from contextlib import suppress
from functools import partial

import numpy as np
from geometry_msgs.msg import Point
from nav2_msgs.msg import CostmapFilterInfo, SpeedLimit
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node

from ...arrays import Array
from ..topics import LATCHED, subscribe

_PERCENT, _ABSOLUTE = 1, 2  # values of CostmapFilterInfo.type
_INFO_TYPE = "nav2_msgs/msg/CostmapFilterInfo"


class SpeedZones:
    """Finds the costmap that publishes on `speed_topic`, and follows it to its filter's info and mask."""

    def __init__(self, node: Node, speed_topic: str) -> None:
        self._node = node
        self._speed_topic = speed_topic
        self._info_topics: set[str] = set()
        self._mask_subscription = None
        self._zones: tuple[CostmapFilterInfo, OccupancyGrid] | None = None

    @property
    def is_pending(self) -> bool:
        """Whether there is a speed filter whose mask has not come."""
        return bool(self._info_topics) and self._zones is None

    def limit_at(self, position: Point | None) -> SpeedLimit | None:
        """Call this several times a second. Where the position tells nothing, the slowest zone counts."""
        if self._zones is None:
            self._search()
            return None
        info, mask = self._zones
        cells = _cells_at(mask, position)
        cells = cells[cells > 0]  # 0 is no limit
        ends = (cells.min(), cells.max()) if cells.size else ()
        limits = [limit for cell in ends if (limit := info.base + info.multiplier * float(cell)) > 0]
        return SpeedLimit(percentage=info.type == _PERCENT, speed_limit=min(limits)) if limits else None

    def _search(self) -> None:
        for publisher in self._node.get_publishers_info_by_topic(self._speed_topic):
            with suppress(RuntimeError):  # the graph may know a publisher before it knows its node
                name = publisher.node_name, publisher.node_namespace
                for topic, types in self._node.get_subscriber_names_and_types_by_node(*name):
                    if _INFO_TYPE in types and topic not in self._info_topics:
                        self._info_topics.add(topic)
                        subscribe(self._node, CostmapFilterInfo, topic, self._on_info, LATCHED)

    def _on_info(self, info: CostmapFilterInfo) -> None:
        if info.type not in (_PERCENT, _ABSOLUTE):
            return
        if self._mask_subscription is not None:
            self._node.destroy_subscription(self._mask_subscription)
        on_mask = partial(self._on_mask, info)
        self._mask_subscription = subscribe(self._node, OccupancyGrid, info.filter_mask_topic, on_mask, LATCHED)

    def _on_mask(self, info: CostmapFilterInfo, mask: OccupancyGrid) -> None:
        self._zones = info, mask


def _cells_at(mask: OccupancyGrid, position: Point | None) -> Array:
    """The cell under the robot, or all of them. Off the mask or on an unknown cell, the filter keeps its last limit."""
    cells, layout = np.asarray(mask.data, np.int8), mask.info
    if position is not None:
        column = (position.x - layout.origin.position.x) / layout.resolution
        row = (position.y - layout.origin.position.y) / layout.resolution
        if 0 <= column < layout.width and 0 <= row < layout.height:
            index = int(row) * layout.width + int(column)
            return cells[index : index + 1] if cells[index] >= 0 else cells
    return cells
