"""`model_builder_node`: builds a model from recordings, then exits. It is `places train` with ROS parameters."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from rclpy.node import Node

from ..declarations import Declared, setting
from ..errors import PlacesError, SettingError
from ..settings import PRESETS
from ..training.build import build_model
from .parameters import Parameters, to_path
from .running import started

T = TypeVar("T")

PROGRESS_PERIOD_S = 2.0
NONE: tuple[str, ...] = ()


@dataclass(frozen=True)
class BuilderOptions(Declared):
    recordings: tuple[str, ...] = setting(NONE, "Bags, videos or image folders. `kitchen=PATH` labels a whole one.")
    model: str = setting("", "The model file to write.")
    labels: tuple[str, ...] = setting(NONE, "Labels files, for recordings that have no `place_label` topic.")
    preset: str = setting("default", "The named set of settings to start from.", choices=tuple(PRESETS))
    topic: str = setting("", "The camera topic, if the recordings have several.")


class ModelBuilderNode(Node):
    """Every setting of a model is a parameter too, and overrides the preset's."""

    def __init__(self) -> None:
        super().__init__("place_model_builder")
        self._options = Parameters(self, BuilderOptions()).values
        self._settings = Parameters(self, PRESETS[self._options.preset]).values

    def build(self) -> None:
        options = self._options
        if not options.recordings or not options.model:
            raise SettingError("set the parameter `recordings` to your bags, and `model` to the file to write")
        model = to_path(options.model)
        advice = build_model(
            [os.path.expanduser(recording) for recording in options.recordings],
            model,
            self._settings,
            labels=[to_path(labels) for labels in options.labels],
            topic=options.topic or None,
            progress=self._log_progress,
        )
        for line in filter(None, advice.lines()):
            self.get_logger().info(line)
        self.get_logger().info(f"Wrote {model.resolve()}")

    def _log_progress(self, items: Iterable[T], title: str, total: int | None) -> Iterator[T]:
        self.get_logger().info(f"Reading {title}")
        logged_s = time.monotonic()
        for done, item in enumerate(items):
            if time.monotonic() - logged_s > PROGRESS_PERIOD_S:
                logged_s = time.monotonic()
                self.get_logger().info(f"{title}: {done} of {total}" if total else f"{title}: {done}")
            yield item


def main() -> None:
    with started(ModelBuilderNode) as node:
        try:
            node.build()
        except PlacesError as error:
            node.get_logger().error(str(error))
            raise SystemExit(1) from None
