import os
import pty

from std_msgs.msg import String
from support.dds import EVERY_LATCHED


def test_publishes_what_is_typed_and_repeats_it(ros):
    keyboard, terminal = pty.openpty()
    labeller = ros.run_node("labeller_node", {}, {"__ns": "/robot1"}, stdin=terminal, stdout=terminal)
    labels = ros.listen(String, "/robot1/place_label", EVERY_LATCHED)
    screen = b""
    while b"] > " not in screen:
        screen += os.read(keyboard, 1000)

    def type_and_hear(keys, label):
        os.write(keyboard, keys.encode())
        ros.wait(lambda: labels and labels[-1].data == label)

    type_and_hear(" Living  room \n", "Living room")
    late = ros.listen(String, "/robot1/place_label")
    ros.wait(lambda: len(late) >= 2)
    assert late[-1].data == "Living room"
    type_and_hear("unknown\n", "")
    type_and_hear("liv\t\n", "Living room")
    type_and_hear("\n", "")
    type_and_hear("LIVING ROOM\n", "Living room")
    type_and_hear("\x04", "")
    assert labeller.wait() == 0
    os.close(keyboard)
    os.close(terminal)
