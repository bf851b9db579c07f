import csv
import json
import os
import signal
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.srv import DescribeParameters
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import String
from std_srvs.srv import Trigger
from support.dds import EVERY_LATCHED, Camera, LiveRecognizer, pause, stamp
from vision_msgs.msg import Classification

from scene_place_recognition import Recognizer
from scene_place_recognition.images import Picture
from scene_place_recognition.recordings import open_recording
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.training.build import build_model

FOREVER_S = 60  # a timeout_s that a busy machine cannot reach by accident
TINY_NETWORK = """<ir_version: 8, opset_import: ["": 17]> tiny (float[1,3,32,32] x) => (float[1,3,4,4] y) {
    y = AveragePool<kernel_shape=[8,8], strides=[8,8]>(x)
}"""


def jpeg(frame):
    return Picture("rgb8; jpeg compressed bgr8", cv2.imencode(".jpg", frame)[1].tobytes())


def running(ros, model, frames, **parameters):
    """A recogniser that has seen `frames`, and its camera."""
    camera, node = Camera(ros), LiveRecognizer(ros, model, **parameters)
    node.connect(camera, frames[0])
    node.show(camera, frames)
    return camera, node


def next_status(ros, reports):
    heard = len(reports)
    ros.wait(lambda: len(reports) > heard)
    status = reports[-1].status[0]
    return status, {pair.key: pair.value for pair in status.values}


def test_gives_the_answers_of_places_predict(ros, robot_model, robot_tour, tmp_path):
    scenes = list(islice(robot_tour.frames(), 200))
    scenes[90:110] = [np.zeros_like(scenes[0])] * 20
    bag = write_bag(tmp_path / "drive", robot_tour, frames=scenes)
    predict = ros.run("places", "predict", robot_model, bag, "-o", tmp_path / "answers.csv", "--threshold", 0.95)
    frames = list(open_recording(bag).frames())
    labelled = ros.listen(Classification, "/place_recognizer/classification")
    camera, node = Camera(ros), LiveRecognizer(ros, robot_model, timeout_s=FOREVER_S, threshold=0.95)
    node.connect(camera, frames[0].picture)
    assert ros.call(Trigger, "/place_recognizer/reset").success

    confidences = node.show(camera, [frame.picture for frame in frames], [frame.stamp_s for frame in frames])

    assert predict.wait() == 0
    with (tmp_path / "answers.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert confidences == pytest.approx([float(row["confidence"]) for row in rows], abs=1e-3)
    named = [(stamp(f.stamp_s), row["place"]) for f, row in zip(frames, rows, strict=True) if row["place"] != "unknown"]
    assert 50 < len(named) < len(rows)
    ros.wait(lambda: labelled and labelled[-1].header.stamp == named[-1][0])
    heard = [message for message in labelled if message.header.stamp.sec > 10**6]
    assert [(message.header.stamp, message.results[0].class_id) for message in heard] == named
    scores = [result.score for result in heard[-1].results]
    assert scores == sorted(scores, reverse=True) and scores[0] >= 0.95
    assert heard[-1].header.frame_id == "camera"
    node.wait_for(rows[-1]["place"])

    looped = node.show(camera, [frame.picture for frame in frames[:20]], [frame.stamp_s for frame in frames[:20]])
    assert looped == confidences[:20]


@pytest.mark.parametrize("preset", ["paper", "hmax", "network"])
def test_runs_every_preset(ros, preset, robot_tour, inside, tmp_path):
    settings = PRESETS[preset]
    if preset == "network":  # a tiny one, since these tests have no way out to download the default
        pytest.importorskip("onnxruntime")
        network = pytest.importorskip("onnx.parser").parse_model(TINY_NETWORK)
        (tmp_path / "tiny.onnx").write_bytes(network.SerializeToString())
        settings = replace(settings, network=str(tmp_path / "tiny.onnx"))
    bag = write_bag(tmp_path / "drive", robot_tour, frames=islice(robot_tour.frames(), 70))
    build_model([str(bag)], tmp_path / "model.npz", settings)
    frames = inside("kitchen")
    camera, node = running(ros, tmp_path / "model.npz", frames[:1], timeout_s=FOREVER_S)

    oracle, times_s = Recognizer.load(tmp_path / "model.npz"), 2000 + 0.2 * np.arange(len(frames))
    expected = [oracle.update(frame, time_s).confidence for frame, time_s in zip(frames, times_s, strict=True)]
    assert node.show(camera, frames, times_s) == pytest.approx(expected, abs=1e-4)
    node.wait_for("kitchen")


def test_follows_a_camera_that_starts_late_and_restarts_with_other_settings(ros, robot_model, inside):
    other = Camera(ros, "/front/image_raw")
    node = LiveRecognizer(ros, robot_model)
    ros.wait(lambda: f"Camera topics: {other.publisher.topic_name}." in node.program.log)
    assert "Waiting for frames on /camera. Remap `image`" in node.program.log
    assert {message.data for message in node.places} == {"unknown"}

    for kind, reliable, room in [(CompressedImage, False, "kitchen"), (Image, True, "lab"), (Image, False, "library")]:
        frames = [jpeg(frame) if kind is CompressedImage else frame for frame in inside(room)]
        camera = Camera(ros, kind=kind, reliable=reliable)
        node.connect(camera, frames[0])
        node.show(camera, frames)
        node.wait_for(room)
        camera.close()
    links = [line.partition("/camera: ")[2] for line in node.program.log.splitlines() if "Listening" in line]
    assert links == ["raw, reliable", "compressed, best_effort", "raw, reliable", "raw, best_effort"]

    reports = ros.listen(DiagnosticArray, "/diagnostics")
    ros.wait(lambda: "Its publisher has gone" in next_status(ros, reports)[0].message)

    camera = Camera(ros, reliable=True)
    assert node.set("reliability", "best_effort").successful
    node.connect(camera, frames[0])
    ros.wait(lambda: next_status(ros, reports)[1]["camera_link"] == "raw, best_effort")
    assert node.set("image_type", "compressed").successful
    ros.wait(lambda: "but the parameters ask for compressed" in next_status(ros, reports)[0].message)


def test_never_leaves_a_stale_answer(ros, robot_model, inside):
    frames = inside("kitchen")
    camera, node = running(ros, robot_model, frames, use_sim_time=True, timeout_s=0.5)  # with no /clock

    def back_in_the_kitchen(times_s=None):
        node.places.clear()
        node.show(camera, frames, times_s)
        ros.wait(lambda: "kitchen" in [message.data for message in node.places])

    def send_until_unknown(frame):
        ros.wait(lambda: camera.send(frame) or pause(ros, 0.05) or node.place == "unknown")
        pause(ros, 0.1)

    ros.wait(lambda: "kitchen" in [message.data for message in node.places])
    node.wait_for("unknown")
    back_in_the_kitchen([0.0] * len(frames))
    send_until_unknown(Picture("bgr8", b"short", 160, 120, 480))
    ros.wait(lambda: "Skipping a frame on /camera" in node.program.log)
    assert node.program.log.count("Skipping") < 3  # throttled: a bad frame came every 50 ms
    back_in_the_kitchen()
    send_until_unknown(np.zeros_like(frames[0]))

    node.set("timeout_s", FOREVER_S)
    back_in_the_kitchen()
    ros.call(Trigger, "/place_recognizer/reset")
    node.wait_for("unknown")
    back_in_the_kitchen()
    assert node.program.interrupt() == 0
    node.wait_for("unknown")


def test_keeps_the_answer_only_while_the_clock_is_paused(ros, robot_model, inside):
    clock = ros.node.create_publisher(Clock, "/clock", 1)
    camera, node = running(ros, robot_model, inside("lab"), use_sim_time=True, timeout_s=FOREVER_S)
    reports = ros.listen(DiagnosticArray, "/diagnostics")

    def tick(time_s):
        clock.publish(Clock(clock=stamp(time_s)))
        pause(ros, 0.02)

    ros.wait(lambda: tick(5.0) or (reports and reports[-1].header.stamp.sec == 5))
    pause(ros, 0.3)
    node.show(camera, inside("lab")[-1:])
    node.set("timeout_s", 0.3)
    node.places.clear()
    ros.wait(lambda: len(node.places) >= 2)  # the repeats, a second apart
    assert {message.data for message in node.places} == {"lab"}

    ros.wait(lambda: tick(time.monotonic()) or node.place == "unknown")


def test_can_be_managed(ros, robot_model, inside, tmp_path):
    names = ros.listen(String, "/place_recognizer/places", EVERY_LATCHED)
    camera = Camera(ros)
    node = LiveRecognizer(ros, tmp_path / "missing.npz", autostart=False, timeout_s=FOREVER_S)
    node.wait_for("unknown")
    assert not node.transition("configure")
    assert node.state() == "unconfigured" and "missing.npz" in node.program.log

    assert node.set("model", str(robot_model)).successful
    assert node.transition("configure")
    ros.wait(lambda: names)
    assert json.loads(names[-1].data) == list(Recognizer.load(robot_model).model.places)
    assert camera.publisher.get_subscription_count() == 0

    for ending in ("deactivate", "shutdown"):
        assert node.transition("activate")
        node.connect(camera, inside("office")[0])
        node.show(camera, inside("office"))
        node.wait_for("office")
        assert node.transition(ending)
        node.wait_for("unknown")
        ros.wait(lambda: camera.publisher.get_subscription_count() == 0)
    assert node.state() == "finalized"


def test_parameters_change_while_it_runs(ros, robot_model, inside, tmp_path):
    frames = inside("kitchen")
    camera, node = running(ros, robot_model, frames, timeout_s=FOREVER_S)
    settings = Recognizer.load(robot_model).model.settings
    assert (node.get("threshold"), node.get("window")) == (settings.threshold, settings.window)
    threshold, window = ros.call(
        DescribeParameters, "/place_recognizer/describe_parameters", names=["threshold", "window"]
    ).descriptors
    assert "unknown" in threshold.description
    assert (threshold.floating_point_range[0].to_value, window.integer_range[0].from_value) == (1, 1)

    (tmp_path / "bad.npz").write_text("not a model")
    for name, value, reason in [
        ("model", str(tmp_path / "bad.npz"), "bad.npz"),
        ("model", "~office.npz", "~office.npz: the model cannot be opened"),
        ("threshold", 2, "from 0 to 1"),
        ("threshold", "high", "a number"),
        ("window", 0, "range"),
        ("reliability", "sometimes", "best_effort"),
        ("autostart", False, "read-only"),
    ]:
        result = node.set(name, value)
        assert not result.successful and reason in result.reason
    assert node.get("model") == str(robot_model)
    node.show(camera, frames)
    node.wait_for("kitchen")

    (tmp_path / "other.npz").write_bytes(robot_model.read_bytes())
    assert node.set("window", 3).successful
    assert node.set("model", str(tmp_path / "other.npz")).successful
    assert node.set("threshold", 0).successful
    node.wait_for("unknown")
    mixed, times_s = frames[:6] + inside("lab")[:2], 2000 + 0.2 * np.arange(8)
    oracle = Recognizer.load(robot_model, threshold=0, window=3)
    expected = [oracle.update(frame, time_s) for frame, time_s in zip(mixed, times_s, strict=True)]
    assert node.show(camera, mixed, times_s) == pytest.approx([answer.confidence for answer in expected], abs=1e-5)
    node.wait_for(expected[-1].place)


def test_explains_itself_and_builds_no_queue(ros, robot_model, inside):
    reports = ros.listen(DiagnosticArray, "/diagnostics")
    pictures = ros.listen(Image, "/place_recognizer/debug_image", 1)
    frames = inside("lounge")
    camera, node = running(ros, robot_model, frames, timeout_s=FOREVER_S)
    ros.wait(lambda: next_status(ros, reports)[0].level == DiagnosticStatus.OK)
    _, before = next_status(ros, reports)
    assert before["model_identity"] == Recognizer.load(robot_model).model.identity
    assert int(before["frames_answered"]) >= len(node.confidences) > len(frames)

    ros.wait(lambda: node.show(camera, frames[-1:]) and pictures)
    shown = np.frombuffer(pictures[-1].data, np.uint8).reshape(pictures[-1].height, pictures[-1].width, 3)
    assert np.abs(cv2.resize(shown[:300], (160, 120)).astype(int) - frames[-1]).mean() < 8
    assert shown.shape[0] > 400

    heard = len(node.confidences)
    node.program.send_signal(signal.SIGSTOP)
    for frame in frames * 2:
        camera.send(frame)
    node.program.send_signal(signal.SIGCONT)
    ros.wait(lambda: int(next_status(ros, reports)[1]["frames_dropped"]) >= 20)
    assert 1 <= len(node.confidences) - heard <= 20

    node.set("max_rate_hz", 0.01)
    node.show(camera, [frames[0][:, :120]])
    camera.send(Picture("bgr8", b"never decoded", 160, 120, 480))
    ros.wait(lambda: next_status(ros, reports)[1]["frames_skipped"] == "1")
    assert "Skipping" not in node.program.log
    assert "120x120, but the model was trained on 160x120" in node.program.log
    assert reports[-1].status[0].level == DiagnosticStatus.WARN


def test_two_robots_share_one_model_file(ros, robot_model, inside):
    rooms = {"/robot1": "kitchen", "/robot2": "library"}
    nodes = {name: LiveRecognizer(ros, robot_model, name, "camera/image", timeout_s=FOREVER_S) for name in rooms}
    for name, room in rooms.items():
        camera = Camera(ros, f"{name}/camera/image")
        nodes[name].connect(camera, inside(room)[0])
        nodes[name].show(camera, inside(room))
    for name, room in rooms.items():
        nodes[name].wait_for(room)
        assert {message.data for message in nodes[name].places} <= {"unknown", "corridor", room}
    nodes["/robot1"].program.terminate()
    nodes["/robot1"].wait_for("unknown")
    assert nodes["/robot2"].place == "library"


def test_starts_no_thread_pool_whatever_the_environment_asks(ros, robot_model, inside):
    def threads(count):
        wishes = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], str(count))
        camera = Camera(ros, f"/camera{count}")
        node = LiveRecognizer(ros, robot_model, f"/robot{count}", f"/camera{count}", env=wishes)
        node.connect(camera, cv2.resize(inside("lab")[0], (640, 480)))
        return len(os.listdir(f"/proc/{node.program.pid}/task"))

    assert threads(1) == threads(4)


def test_reuses_the_memory_of_large_frames(ros, robot_model, inside):
    def page_faults():
        return int(Path(f"/proc/{node.program.pid}/stat").read_text().rpartition(")")[2].split()[7])

    frames = [cv2.resize(frame, (640, 480)) for frame in inside("lab")]
    camera, node = running(ros, robot_model, frames)
    before = page_faults()
    node.show(camera, frames)
    assert (page_faults() - before) / len(frames) < frames[0].nbytes / 4096


def test_runs_without_the_packages_that_apt_or_pip_lacks(ros, robot_model, inside, tmp_path, monkeypatch):
    for name in ("vision_msgs", "cv_bridge", "rosbags", "mcap", "zstandard", "lz4", "onnxruntime"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    _, node = running(ros, robot_model, inside("kitchen"), timeout_s=FOREVER_S)
    node.wait_for("kitchen")
    assert node.program.log.count("vision_msgs") == 1


def test_a_bad_start_gets_one_line_and_a_status(ros, robot_model, tmp_path):
    cases = {
        "set the parameter `model`": {},
        "missing.npz": {"model": tmp_path / "missing.npz"},
        "threshold must be from 0 to 1": {"model": robot_model, "threshold": 80.0},
    }
    programs = {cause: ros.run_node("recognizer_node", parameters) for cause, parameters in cases.items()}
    for cause, program in programs.items():
        assert program.wait() == 1
        assert len(program.log.splitlines()) == 1 and cause in program.log, program.log
