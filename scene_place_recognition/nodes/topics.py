"""How the nodes publish and subscribe."""

from collections.abc import Callable
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.duration import Duration
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

try:
    from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
except ImportError:  # Humble
    from rclpy.qos_event import PublisherEventCallbacks, SubscriptionEventCallbacks

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""Reliable, and the last message is kept for subscribers that come later."""

FLUSH_TIMEOUT_S = 1


def advertise(node: Node, kind: type, topic: str, qos: QoSProfile | int) -> Any:
    """Create a publisher without rclpy's default event handlers, which the executor would poll on every frame."""
    return node.create_publisher(kind, topic, qos, event_callbacks=PublisherEventCallbacks(use_default_callbacks=False))


def subscribe(node: Node, kind: type, topic: str, callback: Callable[..., None], qos: QoSProfile | int) -> Any:
    """Create a subscription without rclpy's default event handlers."""
    events = SubscriptionEventCallbacks(use_default_callbacks=False)
    return node.create_subscription(kind, topic, callback, qos, event_callbacks=events)


def flush(publisher: Any) -> None:
    """Wait briefly until subscribers have what was published, so that the process can end."""
    publisher.wait_for_all_acked(Duration(seconds=FLUSH_TIMEOUT_S))


def seconds(stamp: Time) -> float:
    return float(stamp.sec + stamp.nanosec * 1e-9)
