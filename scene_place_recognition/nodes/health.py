"""How the recogniser explains itself: in the log and on /diagnostics."""

import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node

from .. import UNKNOWN
from ..errors import ImageError
from ..images import Picture
from ..images.picture import is_same_shape
from ..recognition.answer import Answer
from ..recognition.model import Model
from .camera import Camera
from .options import RecognizerOptions
from .topics import advertise
from .traffic import Answered, Traffic

SILENCE_S = 2.0
REMINDER_S = 10.0


class Health:
    """Is told what became of each frame, and reports once a second."""

    def __init__(self, node: Node, camera: Camera) -> None:
        self._node = node
        self._camera = camera
        self._publisher = advertise(node, DiagnosticArray, "/diagnostics", 10)
        self._traffic = Traffic()
        self._heard_s = time.monotonic()
        self._fault = ""  # what was wrong with the last frame
        self.use(None)

    def use(self, model: Model | None) -> None:
        self._model = model
        self._size = (0, 0)
        self._shape_warning = ""

    def restart(self) -> None:
        self._heard_s = time.monotonic()
        self._traffic.restart()

    def received(self, arrived_s: float, number: int | None, stamp_s: float) -> None:
        self._heard_s = arrived_s
        self._traffic.received(number, stamp_s)

    def skipped(self) -> None:
        self._traffic.counts["skipped"] += 1

    def refused(self, error: ImageError) -> None:
        self._traffic.counts["bad"] += 1
        self._fault = f"Skipping a frame on {self._camera.topic}: {error}"
        self._node.get_logger().warning(self._fault, throttle_duration_sec=REMINDER_S)

    def answered(self, arrived_s: float, stamp_s: float, picture: Picture, answer: Answer) -> None:
        now_s = time.monotonic()
        latency_s = self._node.get_clock().now().nanoseconds * 1e-9 - stamp_s
        self._traffic.answered(Answered(now_s, now_s - arrived_s, latency_s, answer.place == UNKNOWN))
        self._fault = "" if answer.usable else "The frames are blank. Is the camera covered, or the room dark?"
        if picture.size != self._size and self._model is not None:
            self._size = picture.size
            self._check_shape(self._model.camera_size)

    def report(self, place: str, stale: bool, options: RecognizerOptions) -> None:
        trouble = self._trouble(stale, options)
        facts = self._traffic.figures(time.monotonic()) | {
            "place": place,
            "model": options.model,
            "model_identity": self._model.identity if self._model else "none",
            "camera_link": ", ".join(self._camera.link or ["none"]),
        }
        status = DiagnosticStatus(
            level=DiagnosticStatus.WARN if trouble else DiagnosticStatus.OK,
            name=f"{self._node.get_fully_qualified_name().lstrip('/')}: recognition",
            message=trouble or "Recognising",
            hardware_id=self._camera.topic,
            values=[KeyValue(key=key, value=value) for key, value in facts.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(report)

    def _trouble(self, stale: bool, options: RecognizerOptions) -> str:
        if not self._camera.is_open:
            return "Not active"
        if not stale:
            return self._shape_warning
        if time.monotonic() - self._heard_s > max(SILENCE_S, options.timeout_s):
            silence = self._camera.explain_silence()
            self._node.get_logger().warning(silence, throttle_duration_sec=REMINDER_S)
            return silence
        return self._fault or "No recent usable frame"

    def _check_shape(self, trained: tuple[int, int]) -> None:
        (width, height), self._shape_warning = self._size, ""
        if not is_same_shape(self._size, trained):
            self._shape_warning = (
                f"The camera is {width}x{height}, but the model was trained on {trained[0]}x{trained[1]}, another "
                f"shape. Expect more `{UNKNOWN}`; use the training camera's mode, or train with this one."
            )
            self._node.get_logger().warning(self._shape_warning, throttle_duration_sec=REMINDER_S)
