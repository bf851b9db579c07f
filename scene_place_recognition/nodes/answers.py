"""The recogniser's answers as messages."""

import json

import numpy as np
from rclpy.node import Node
from std_msgs.msg import Float32, Header, String

from .. import UNKNOWN
from ..recognition.answer import Answer
from .topics import LATCHED, advertise, flush

try:
    from vision_msgs.msg import Classification, ObjectHypothesis
except ImportError:  # it has no wheel
    Classification = None

MAX_HYPOTHESES = 5
DEPTH = 10


class AnswerTopics:
    """Publishes `~/place`, `~/confidence`, `~/classification` and `~/places`.

    They are no lifecycle publishers, because an inactive node must still be able to say `unknown`.
    """

    def __init__(self, node: Node) -> None:
        self.place = UNKNOWN
        self._names: tuple[str, ...] = ()
        self._place = advertise(node, String, "~/place", LATCHED)
        self._places = advertise(node, String, "~/places", LATCHED)
        self._confidence = advertise(node, Float32, "~/confidence", DEPTH)
        self._classification = Classification and advertise(node, Classification, "~/classification", DEPTH)
        if Classification is None:
            node.get_logger().warning("vision_msgs is not installed, so there is no ~/classification topic")
        self.repeat()

    def list_places(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._places.publish(String(data=json.dumps(names, ensure_ascii=False)))

    def publish(self, answer: Answer, header: Header) -> None:
        if answer.usable or answer.place == UNKNOWN:  # a blank frame must not revive a place that has timed out
            self._say(answer.place)
        if self._classification and self.place != UNKNOWN:
            ranking = np.argsort(-answer.posterior, kind="stable")[:MAX_HYPOTHESES]
            results = [ObjectHypothesis(class_id=self._names[i], score=float(answer.posterior[i])) for i in ranking]
            self._classification.publish(Classification(header=header, results=results))
        self._confidence.publish(Float32(data=float(answer.confidence)))

    def withdraw(self) -> None:
        self._say(UNKNOWN)

    def repeat(self) -> None:
        self._place.publish(String(data=self.place))

    def close(self) -> None:
        self.withdraw()
        flush(self._place)

    def _say(self, place: str) -> None:
        if place != self.place:
            self.place = place
            self.repeat()
