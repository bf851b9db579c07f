"""`recognizer_node`: camera frames in, the place out."""

import math
import time
from contextlib import closing
from typing import Any

import cv2
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn
from std_srvs.srv import Trigger

from .. import UNKNOWN
from ..errors import ImageError, PlacesError, SettingError
from ..images import Picture
from ..images.buffers import reuse_large_buffers
from ..recognition.recognizer import Recognizer
from .answers import AnswerTopics
from .camera import Camera
from .debug_image import DebugImage
from .health import Health
from .options import RecognizerOptions
from .pacing import RateLimit, Watchdog
from .parameters import Parameters, to_path
from .pose_output import PoseOutput
from .running import sim_time_s, spin, started, steady_timer
from .topics import seconds

WATCH_PERIOD_S = 0.2
REPORT_PERIOD_S = 1.0


class RecognizerNode(LifecycleNode):
    """Configuring loads the model, and activating subscribes to the camera. In every other state it says `unknown`."""

    def __init__(self) -> None:
        super().__init__("place_recognizer")
        self._options = Parameters(self, RecognizerOptions(), self._on_options, read_only={"autostart"})
        self._recognizer: Recognizer | None = None
        self._camera = Camera(self, self._on_frame)
        self._answers = AnswerTopics(self)
        self._poses = PoseOutput(self)
        self._debug_image = DebugImage(self)
        self._health = Health(self, self._camera)
        self._rate_limit = RateLimit()
        self._watchdog = Watchdog()
        self._stale = True
        self._stamp_s = -math.inf
        self.create_service(Trigger, "~/reset", self._on_reset)
        steady_timer(self, WATCH_PERIOD_S, self._watch)
        steady_timer(self, REPORT_PERIOD_S, self._report)

    def autostart(self) -> bool:
        """Go to the active state unless a manager is to do that. Return False if it fails."""
        return not self._options.values.autostart or (
            self.trigger_configure() == TransitionCallbackReturn.SUCCESS
            and self.trigger_activate() == TransitionCallbackReturn.SUCCESS
        )

    def on_configure(self, state: LifecycleState) -> TransitionCallbackReturn:
        try:
            self._load_model()
        except Exception as error:  # rclpy would swallow it without a word
            self.get_logger().error(str(error) if isinstance(error, PlacesError) else repr(error))
            return TransitionCallbackReturn.FAILURE
        return super().on_configure(state)

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._health.restart()
        self._match_camera()
        return super().on_activate(state)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._camera.close()
        self._forget()
        return super().on_deactivate(state)

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._unload_model()
        return super().on_cleanup(state)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._unload_model()
        return super().on_shutdown(state)

    def on_error(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._unload_model()
        return super().on_error(state)

    def close(self) -> None:
        self._answers.close()

    def _on_frame(self, message: Any, number: int | None) -> None:
        arrived_s, stamp_s = time.monotonic(), seconds(message.header.stamp)
        recognizer = self._recognizer
        self._health.received(arrived_s, number, stamp_s)
        if recognizer is None or not self._rate_limit.admits(arrived_s, self._options.values.max_rate_hz):
            self._health.skipped()
            return
        if self._stale and stamp_s <= self._stamp_s:  # such stamps hide from the filter that time has passed
            recognizer.reset()
        picture = Picture.from_message(message)
        try:
            answer = recognizer.update(picture, stamp_s)
        except ImageError as error:
            self._health.refused(error)
            return
        self._stamp_s = stamp_s
        if answer.usable:
            self._watchdog.feed(arrived_s)
            self._stale = False
        self._answers.publish(answer, message.header)
        self._poses.publish(answer, message.header)
        self._health.answered(arrived_s, stamp_s, picture, answer)
        self._debug_image.publish(picture, answer, recognizer, message.header)

    def _on_options(self, options: RecognizerOptions, names: set[str]) -> None:
        if self._recognizer is None:
            return
        if "model" in names:
            self._load_model()
        if "threshold" in names:
            self._recognizer.threshold = options.threshold
        if "window" in names:
            self._recognizer.window = options.window

    def _on_reset(self, _request: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self._forget()
        response.success, response.message = True, f"The place is {UNKNOWN} until new frames tell."
        return response

    def _watch(self) -> None:
        self._stale = self._watchdog.age_s(time.monotonic(), sim_time_s(self)) > self._options.values.timeout_s
        if self._stale:
            self._answers.withdraw()
        self._poses.watch()
        if self._camera.is_open:
            self._match_camera()

    def _report(self) -> None:
        self._answers.repeat()
        self._health.report(self._answers.place, self._stale, self._options.values)

    def _match_camera(self) -> None:
        self._camera.match(self._options.values.image_type, self._options.values.reliability)

    def _load_model(self) -> None:
        """Raise before anything has changed, so that a bad file leaves the old model running."""
        options, given = self._options.values, self._options.given
        if not options.model:
            raise SettingError("no model: set the parameter `model` to a file made by `places train`")
        recognizer = self._recognizer = Recognizer.load(
            to_path(options.model),
            threshold=options.threshold if "threshold" in given else None,
            window=options.window if "window" in given else None,
        )
        model = recognizer.model
        self._options.suggest(threshold=recognizer.threshold, window=recognizer.window)
        self._answers.withdraw()
        self._answers.list_places(model.places)
        self._poses.use(model)
        self._health.use(model)
        self.get_logger().info(f"Loaded {options.model} ({model.identity}): {len(model.places)} places")

    def _unload_model(self) -> None:
        self._camera.close()
        self._forget()
        self._recognizer = None
        self._answers.list_places(())
        self._poses.use(None)
        self._health.use(None)

    def _forget(self) -> None:
        if self._recognizer is not None:
            self._recognizer.reset()
        self._answers.withdraw()


def main() -> None:
    cv2.setNumThreads(1)  # Debian's and Ubuntu's OpenCV is built on TBB, which ignores the environment
    reuse_large_buffers()
    with started(RecognizerNode) as node, closing(node):
        if not node.autostart():
            raise SystemExit(1)
        spin(node)
