"""Starting and stopping a node."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, TypeVar

import rclpy
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

N = TypeVar("N", bound=Node)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
STOP_CHECK_S = 0.5


@contextmanager
def started(make_node: Callable[[], N]) -> Iterator[N]:
    """Yield a node in a running context. Ctrl-C and SIGTERM both raise KeyboardInterrupt.

    rclpy's own signal handlers end the context at once. Without them a node can still publish last words.
    """
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make_node()
        try:
            yield node
        finally:
            node.destroy_node()
    finally:
        rclpy.try_shutdown()


def spin(node: Node) -> None:
    """Run the node's callbacks until Ctrl-C or SIGTERM. No callback is cut short."""
    stopping = Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    steady_timer(node, STOP_CHECK_S, lambda: None)  # Python sees a signal only when the executor wakes
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        while not stopping.is_set():
            executor.spin_once()
    finally:
        executor.shutdown()  # left to the garbage collector, it may print a traceback


def steady_timer(node: Node, period_s: float, callback: Callable[[], object]) -> Any:
    """A timer that also fires under `use_sim_time` when there is no /clock."""
    return node.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))


def sim_time_s(node: Node) -> float | None:
    """The simulated time, or None unless `use_sim_time` is set and /clock has ticked and still has a publisher."""
    clock = node.get_clock()
    if not clock.ros_time_is_active or not node.count_publishers(node.resolve_topic_name("/clock")):
        return None
    return float(clock.now().nanoseconds) * 1e-9 or None
