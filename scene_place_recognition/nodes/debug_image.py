"""The frame with the posterior bars and the threshold, as in fig. 8 of Torralba and Sinha (2001)."""

import unicodedata

import cv2
import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from .. import UNKNOWN
from ..arrays import Array
from ..images import Picture, preview
from ..recognition.answer import Answer
from ..recognition.recognizer import Recognizer
from .image_messages import image_message
from .topics import advertise

WIDTH = 400
ROW = 20
MAX_BARS = 8
BAR_LEFT, BAR_LENGTH, LEGEND_LEFT = 150, 200, 285
PAPER, INK, TRACK = (255, 255, 255), (40, 40, 40), (235, 235, 235)
NAMED, UNNAMED, THRESHOLD = (90, 160, 40), (170, 170, 170), (50, 50, 210)


class DebugImage:
    """Publishes `~/debug_image`, and draws it only while someone subscribes."""

    def __init__(self, node: Node) -> None:
        self._publisher = advertise(node, Image, "~/debug_image", 1)
        try:
            from cv_bridge import CvBridge
        except ImportError:  # it has no working wheel
            self._bridge = None
        else:
            self._bridge = CvBridge()

    def publish(self, picture: Picture, answer: Answer, recognizer: Recognizer, header: Header) -> None:
        if not self._publisher.get_subscription_count():
            return
        image = np.vstack([preview(picture, WIDTH), draw_bars(answer, recognizer.model.places, recognizer.threshold)])
        message = self._bridge.cv2_to_imgmsg(image, "bgr8") if self._bridge else image_message(image, header)
        message.header = header
        self._publisher.publish(message)


def draw_bars(answer: Answer, places: tuple[str, ...], threshold: float) -> Array:
    """Return (height, WIDTH, 3) BGR: the answer, then the likeliest places in the model's order."""
    shown = np.sort(np.argsort(-answer.posterior, kind="stable")[:MAX_BARS])
    panel = np.full(((len(shown) + 2) * ROW, WIDTH, 3), PAPER, np.uint8)
    title = UNKNOWN if answer.place == UNKNOWN else _drawable(answer.place, places.index(answer.place))
    _write(panel[:, : LEGEND_LEFT - 4], title, 8, ROW, scale=0.6)
    _write(panel, f"threshold {threshold:.2f}", LEGEND_LEFT, ROW, colour=THRESHOLD)
    for row, index in enumerate(shown):
        top, share = (row + 1) * ROW + ROW // 2, float(answer.posterior[index])
        _write(panel[:, : BAR_LEFT - 4], _drawable(places[index], index), 8, top + 14)
        _write(panel, f"{share:.2f}", BAR_LEFT + BAR_LENGTH + 8, top + 14)
        bar = panel[top + 3 : top + ROW - 3, BAR_LEFT : BAR_LEFT + BAR_LENGTH]
        bar[:] = TRACK
        bar[:, : round(share * BAR_LENGTH)] = NAMED if places[index] == answer.place else UNNAMED
    panel[ROW + ROW // 2 : -ROW // 2, BAR_LEFT + round(threshold * BAR_LENGTH)] = THRESHOLD
    return panel


def _drawable(name: str, index: int) -> str:
    """OpenCV's fonts are ASCII: drop accents, and stand in for other scripts with the position in `~/places`."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return plain if plain.isascii() else f"place {index + 1}"


def _write(
    panel: Array, text: str, left: int, baseline: int, scale: float = 0.45, colour: tuple[int, ...] = INK
) -> None:
    cv2.putText(panel, text, (left, baseline), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, 1, cv2.LINE_AA)
