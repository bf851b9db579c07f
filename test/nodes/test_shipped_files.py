"""The configs and the example, as users get them."""

import sys
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

import yaml
from support.dds import Camera, LiveRecognizer, RemoteNode

from scene_place_recognition import __version__
from scene_place_recognition.nodes.options import RecognizerOptions

ROOT = Path(__file__).parents[2]


def test_the_default_config_holds_the_defaults():
    values = yaml.safe_load((ROOT / "config/recognizer.yaml").read_text())["/**"]["ros__parameters"]
    assert values.items() <= asdict(RecognizerOptions()).items()


def test_the_three_versions_agree():
    assert ElementTree.parse(ROOT / "package.xml").findtext("version") == __version__
    assert f'version="{__version__}"' in (ROOT / "setup.py").read_text()


def test_the_5_hz_config_works_in_a_namespace(ros, robot_model):
    config = ROOT / "config/recognizer_5hz.yaml"
    ros.run("recognizer_node", "--ros-args", "--params-file", config, "-r", "__ns:=/a", "-p", f"model:={robot_model}")
    assert RemoteNode(ros, "/a/place_recognizer").get("max_rate_hz") == 5


def test_the_example_notices_a_killed_recogniser(ros, robot_model, inside):
    listener = ros.run(sys.executable, ROOT / "examples/place_listener.py")
    camera, node = Camera(ros), LiveRecognizer(ros, robot_model, timeout_s=60)
    node.connect(camera, inside("lab")[0])
    node.show(camera, inside("lab"))
    ros.wait(lambda: listener.log.endswith("Now in: lab\n"))
    node.program.kill()
    ros.wait(lambda: listener.log.endswith("Now in: unknown\n"))
