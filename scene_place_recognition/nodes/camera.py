"""A subscription that follows the camera's message type and reliability."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from sensor_msgs.msg import CompressedImage, Image

from .options import AUTO
from .topics import subscribe

MESSAGES = {"raw": Image, "compressed": CompressedImage}
RELIABILITIES = {"reliable": ReliabilityPolicy.RELIABLE, "best_effort": ReliabilityPolicy.BEST_EFFORT}

_IMAGE_TYPES = {f"sensor_msgs/msg/{message.__name__}": name for name, message in MESSAGES.items()}


class Link(NamedTuple):
    image_type: str
    reliability: str


class Camera:
    """Calls `on_frame(message, number)` with the newest frame on `image`.

    `number` counts the publisher's messages, or is None where the middleware does not tell.

    Neither reliability suits every camera: a reliable subscriber hears nothing from a best-effort one, and a
    best-effort subscriber loses most large frames. So `match` reads the publisher's from the graph. It subscribes
    before the graph shows one, because a Discovery Server tells a client only of topics that it uses.
    """

    def __init__(self, node: Node, on_frame: Callable[[Any, int | None], None]) -> None:
        self.topic: str = node.resolve_topic_name("image")
        self.link: Link | None = None
        self._node = node
        self._on_frame = on_frame
        self._subscription: Subscription | None = None
        self._offers: dict[bytes, Link] = {}  # by publisher, oldest first
        self._was_offered = False

    @property
    def is_open(self) -> bool:
        return self.link is not None

    def match(self, image_type: str, reliability: str) -> None:
        """Subscribe, or subscribe anew if the camera has changed. An argument other than "auto" overrides the graph."""
        self._read_graph()
        guess = Link("compressed" if self.topic.endswith("/compressed") else "raw", "reliable")
        offers = [offer for offer in self._offers.values() if image_type in (AUTO, offer.image_type)]
        # The newest publisher counts, since one that crashed lingers in the graph beside its successor.
        offer = offers[-1] if offers else self.link or guess
        link = Link(
            offer.image_type if image_type == AUTO else image_type,
            offer.reliability if reliability == AUTO else reliability,
        )
        if link != self.link:
            self.close()
            self._open(link)

    def close(self) -> None:
        if self._subscription is not None:
            self._node.destroy_subscription(self._subscription)
        self._subscription = self.link = None

    def explain_silence(self) -> str:
        """Say what is being waited for, and what to try."""
        waiting = f"Waiting for frames on {self.topic}."
        if self._offers and self.link:
            offer = list(self._offers.values())[-1]
            if offer != self.link:
                return f"{waiting} It is {', '.join(offer)}, but the parameters ask for {', '.join(self.link)}."
            if offer == Link("raw", "best_effort"):
                return f"{waiting} Large best-effort frames get lost: give the camera config/fastdds_large_images.xml."
        cameras = [
            name
            for name, types in self._node.get_topic_names_and_types()
            if _IMAGE_TYPES.keys() & types and self._node.count_publishers(name) and not name.endswith("/debug_image")
        ]
        absence = "Its publisher has gone." if self._was_offered else "Remap `image` to your camera's topic."
        advice = "Its publisher sends nothing." if self._offers else absence
        return f"{waiting} {advice} Camera topics: {', '.join(sorted(cameras)) or 'none'}."

    def _read_graph(self) -> None:
        present = {
            bytes(publisher.endpoint_gid): Link(
                _IMAGE_TYPES[publisher.topic_type],
                "reliable" if publisher.qos_profile.reliability == ReliabilityPolicy.RELIABLE else "best_effort",
            )
            for publisher in self._node.get_publishers_info_by_topic(self.topic)
            if publisher.topic_type in _IMAGE_TYPES
        }
        self._offers = {gid: offer for gid, offer in self._offers.items() if gid in present} | present
        self._was_offered |= bool(present)

    def _open(self, link: Link) -> None:
        def numbered(message: Any, info: dict[str, Any]) -> None:
            self._on_frame(message, info.get("publication_sequence_number"))

        def plain(message: Any) -> None:  # Humble gives a callback the message alone
            self._on_frame(message, None)

        callback = numbered if hasattr(Subscription, "CallbackType") else plain
        newest_only = QoSProfile(depth=1, reliability=RELIABILITIES[link.reliability])
        self._subscription = subscribe(self._node, MESSAGES[link.image_type], "image", callback, newest_only)
        self.link = link
        self._node.get_logger().info(f"Listening on {self.topic}: {', '.join(link)}")
