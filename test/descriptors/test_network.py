import os
import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest

from scene_place_recognition.descriptors.network import Network, sources
from scene_place_recognition.descriptors.network.runtime import Runtime
from scene_place_recognition.errors import MissingExtraError, ModelError, SettingError
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

if not all(map(find_spec, ("onnxruntime", "onnx", "huggingface_hub", "safetensors"))):
    pytest.skip("the extra `export` is not installed", allow_module_level=True)

import onnx.parser

SIZE = (256, 192)
SETTINGS = Settings(thumbnail_width=SIZE[0], thumbnail_height=SIZE[1])
BUILDING = Building(0)
TOUR = drive(BUILDING, fps=2)


def own_network(signature, body):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 17]> own {signature} {{ {body} }}')


def from_file(folder, network):
    path = folder / "own.onnx"
    path.write_bytes(network.SerializeToString())
    settings = Settings(network=str(path), thumbnail_width=64, thumbnail_height=48)
    return Network(settings, Network.learn(settings, None))


def waves():
    y, x = np.mgrid[:112, :140]
    return np.float32([np.sin(x / 7 + channel) * np.cos(y / (5 + channel)) for channel in range(3)])


@pytest.fixture(scope="module")
def learned():
    return Network.learn(SETTINGS, None)


def test_mobilenet_gives_what_timm_gives():
    """The expected channel means are those of `forward_features` in timm 1.1."""
    (features,) = Runtime(sources.network_file(SETTINGS.network, (140, 112)), SIZE).run(waves())
    assert features.mean(axis=(1, 2))[:6] == pytest.approx([0.4575, 0.1903, 0.03, 0, -0.1055, -0.0642], abs=1e-3)


def test_dinov2_gives_what_transformers_gives():
    """The expected values are those of `Dinov2Model` in transformers 5.27."""
    token, patches = Runtime(sources.network_file("facebook/dinov2-small", (143, 110)), SIZE).run(waves())
    assert token[:6] == pytest.approx([-0.9949, 0.9877, 1.0233, -1.513, 0.9522, -0.4711], abs=1e-3)
    assert patches.mean(axis=(1, 2))[:6] == pytest.approx(
        [-0.7705, 2.1002, -0.1908, -5.0644, 0.2814, -0.9685], abs=1e-3
    )


def test_it_finds_the_place_from_a_dark_grey_camera(learned):
    network, night = Network(SETTINGS, learned), drive(BUILDING, seed=1, fps=1)
    views = np.array([network.describe(frame) for frame in TOUR.frames(SIZE)])
    assert (views.shape[1], views.dtype) == (network.length, np.float32)
    dark = (cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) // 4 for frame in night.frames(SIZE))
    found = [TOUR.places[(views @ network.describe(frame)).argmax()] for frame in dark]
    assert np.mean(np.array(found) == night.places) > 0.85


def test_the_robot_needs_only_onnxruntime_and_the_model(tmp_path):
    def places(*arguments, without=()):
        script = f"import sys; sys.modules.update(dict.fromkeys({without})); import {main} as cli; cli.main()"
        return subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, capture_output=True, text=True)

    main = "scene_place_recognition.cli.main"
    write_bag(tmp_path / "bag", TOUR)
    trained = places("train", "bag", "-o", "model.npz", "--preset", "network")
    assert trained.returncode == 0, trained.stderr
    predict = "predict", "model.npz", "bag", "-o", "answers.csv"
    predicted = places(*predict, without=("onnx", "huggingface_hub", "safetensors", "torch"))
    assert predicted.returncode == 0, predicted.stderr
    best = [row.split(",")[2] for row in (tmp_path / "answers.csv").read_text().splitlines()[1:]]
    assert np.mean(np.array(best) == TOUR.places) > 0.75
    refused = places(*predict, without=("onnxruntime",))
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "pip install onnxruntime" in refused.stderr


@pytest.mark.parametrize(
    ("signature", "body", "length"),
    [
        ("(float[1,3,24,32] x) => (float[1,3,24,32] y)", "y = Relu(x)", 3 * 4),
        ("(float[n,c,h,w] x) => (float[n,f] y)", "y = Flatten(x)", 3 * 48 * 64),
        ("(float[1,3,8,8] x) => (float[1,3,1,1] y, float[1,3,8,8] z)", "y = GlobalMaxPool(x) z = Abs(x)", 3 + 3 * 4),
        ("(float[1,3,8,9] x) => (float[1,8,9] y)", "y = ReduceMax<axes=[1], keepdims=0>(x)", 2 * 9),
    ],
    ids=["map", "vector of any size", "two outputs", "tokens"],
)
def test_the_users_own_file_is_pooled_by_the_shape_of_its_outputs(tmp_path, signature, body, length):
    network = from_file(tmp_path, own_network(signature, body))
    first, second = (network.describe(TOUR.frame(index, (64, 48))) for index in (0, 20))
    assert len(first) == network.length == length
    assert not np.allclose(first, second, atol=1e-3)


@pytest.mark.parametrize(
    ("signature", "body", "cause"),
    [
        ("(float[1,24,32,3] x) => (float[] y)", "y = Relu(x)", r"not \(1, 3, height, width\)"),
        ("(float[1,3,99999,99999] x) => (float[] y)", "y = Relu(x)", "sides of up to"),
        ("(uint8[1,3,8,8] x) => (uint8[] y)", "y = Identity(x)", "float32"),
        ("(float[1,3,8,8] x, float[1] w) => (float[] y)", "y = Add(x, w)", "one input"),
        ("(float[1,3,8,8] x) => (float[] y)", "y = Sqrt(x)", "not finite"),
        ("(float[1,3,99,99] x) => (float[] y)", "y = Flatten(x)", "the limit is"),
        ("(float[1,3,8,8] x) => (float[] y)", "y = ReduceMax<keepdims=0>(x)", "outputs must"),
        ("(float[1,3,h,w] x) => (float[] y) <int64[2] s = {1, 7}>", "y = Reshape(x, s)", "fails on a picture of 64x48"),
    ],
)
def test_a_network_that_cannot_serve_is_refused_in_one_line(tmp_path, capfd, signature, body, cause):
    with pytest.raises(ModelError, match=rf"own\.onnx.*{cause}") as refusal:
        from_file(tmp_path, own_network(signature, body))
    assert "\n" not in str(refusal.value) + capfd.readouterr().err


def test_a_network_cannot_read_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network = own_network("(float[1,3,8,8] x) => (float[] y)", "y = Add(x, w)")
    network.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((3, 8, 8), np.float32), "w"))
    assert from_file(tmp_path, network).length == 12
    onnx.save(network, "split.onnx", save_as_external_data=True, location="weights.bin", size_threshold=0)
    with pytest.raises(ModelError, match="other files"):
        Network.learn(Settings(network="split.onnx"), None)
    with pytest.raises(ModelError, match="other files"):
        Network(SETTINGS, {"onnx": np.fromfile("split.onnx", np.uint8)})


@pytest.mark.parametrize("kept", [0, 1, 1000, -1000])
def test_a_damaged_stored_network_is_a_model_error(learned, kept):
    with pytest.raises(ModelError, match="damaged"):
        Network(SETTINGS, {"onnx": learned["onnx"][:kept]})


@pytest.mark.parametrize("name", ["models/absent.onnx", "absent", "/", ""])
def test_a_name_that_is_no_file_and_no_hub_name_is_refused(name):
    with pytest.raises(SettingError, match="Hugging Face name"):
        Network.learn(Settings(network=name), None)


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "safetensors", None)
    with pytest.raises(MissingExtraError, match="pip install safetensors$"):
        Network.learn(SETTINGS, None)


def test_a_failed_download_says_what_to_do(tmp_path):
    script = f"from {sources.__name__} import network_file; network_file({SETTINGS.network!r}, {SIZE})"
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", script], env=offline, capture_output=True, text=True)
    last_line = result.stderr.splitlines()[-1]
    assert "MissingExtraError" in last_line
    assert last_line.endswith("check the name and the connection, or give an ONNX file instead")
