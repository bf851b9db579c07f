import os
import pty
import subprocess
import termios
import tty

from std_msgs.msg import String
from support.dds import EVERY_LATCHED


def test_publishes_what_is_typed_and_repeats_it(ros):
    keyboard, terminal = pty.openpty()
    labeller = ros.run_node("labeller_node", {}, {"__ns": "/robot1"}, stdin=terminal, stdout=terminal)
    labels = ros.listen(String, "/robot1/place_label", EVERY_LATCHED)

    def is_at_prompt():
        """Between prompts the terminal edits lines itself, and would swallow Ctrl-D."""
        return not termios.tcgetattr(terminal)[tty.LFLAG] & termios.ICANON

    def type_and_hear(keys, label):
        ros.wait(is_at_prompt)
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


def test_a_name_in_another_encoding_is_refused_and_the_drive_goes_on(ros):
    labeller = ros.run_node("labeller_node", {}, stdin=subprocess.PIPE, env={"PYTHONIOENCODING": "utf-8:strict"})
    labeller.communicate("café\nhall\n".encode("latin-1"), timeout=60)
    assert labeller.returncode == 0
    assert "not UTF-8" in labeller.log and "[hall] > " in labeller.log
