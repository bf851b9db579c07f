"""`labeller_node`: type the name of the place while you drive, and it goes out on `place_label`."""

import io
import readline
import signal
import sys
from contextlib import closing, suppress
from threading import Event, Lock, Thread

from rclpy.node import Node
from std_msgs.msg import String

from ..errors import LabelError
from ..names import place_key, place_name, tidy_name
from .running import started
from .topics import LATCHED, advertise, flush

REPEAT_PERIOD_S = 0.5
HELP = """Type the place that the robot is entering, then Enter. Tab completes a name used before.
An empty line means no place (a doorway, a lift). Ctrl-D or Ctrl-C ends."""


class LabellerNode(Node):
    """Publishes the label when it changes, and repeats it for a recorder that starts late."""

    def __init__(self) -> None:
        super().__init__("place_labeller")
        self.label = ""
        self._names: dict[str, str] = {}
        self._publisher = advertise(self, String, "place_label", LATCHED)
        self._lock = Lock()  # or a repeat of the old label could follow the new one
        self._ended = Event()
        self._repeater = Thread(target=self._repeat, daemon=True)
        self._repeater.start()

    def enter(self, text: str) -> None:
        """Make `text` the label, spelt as it was the first time. A refused name leaves no place, not the last one."""
        label = ""
        try:
            if tidy_name(text):
                label = self._names.setdefault(place_key(text), place_name(text))
        finally:
            with self._lock:
                self.label = label
                self._publisher.publish(String(data=label))

    def complete(self, text: str, position: int) -> str | None:
        """The completer that readline calls with 0, 1, ... until it returns None."""
        names = [name for key, name in self._names.items() if key.startswith(place_key(text))]
        return names[position] if position < len(names) else None

    def close(self) -> None:
        self._ended.set()
        self._repeater.join()
        self.enter("")  # the recorder may go on, and the last place must not go on with it
        flush(self._publisher)

    def _repeat(self) -> None:
        while not self._ended.wait(REPEAT_PERIOD_S):
            with self._lock:
                self._publisher.publish(String(data=self.label))


def main() -> None:
    signal.signal(signal.SIGHUP, signal.default_int_handler)  # a lost ssh connection ends the label too
    with started(LabellerNode) as node, closing(node), suppress(EOFError, KeyboardInterrupt):
        if isinstance(sys.stdin, io.TextIOWrapper):  # so that a name in another encoding is refused like any bad one
            sys.stdin.reconfigure(errors="surrogateescape")
        readline.set_completer(node.complete)
        readline.set_completer_delims("")
        readline.parse_and_bind("tab: complete")
        print(HELP)
        while True:
            try:
                node.enter(input(f"[{node.label or 'no place'}] > "))
            except LabelError as error:
                print(f"Refused: {error}")
