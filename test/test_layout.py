"""Imports point down the list of layers, and each program loads only what it needs."""

import ast
import subprocess
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import scene_place_recognition

PACKAGE = scene_place_recognition.__name__
ROOT = Path(scene_place_recognition.__file__).parent
LAYERS = (
    *("cli", "nodes", "pages", "evaluation", "simulation", "training", "recordings", "recognition", "descriptors"),
    "images",
)
"""The modules beside these packages are the lowest layer."""


@cache
def imports():
    """Each module with the names that it imports, inside functions too."""
    found = {}
    for file in ROOT.rglob("*.py"):
        parts = PACKAGE, *file.relative_to(ROOT).with_suffix("").parts
        names = found[".".join(parts).removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                names |= {source, *(f"{source}.{alias.name}" for alias in node.names)}
    found[PACKAGE] = set()  # it names the public classes, and loads them on first use
    return found


def layer(name):
    top, part, *_ = *name.split("."), ""
    return part if top == PACKAGE and part in LAYERS else ""


def loaded_by(code):
    listing = f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True, check=True).stderr.split()
    )


def test_every_package_is_a_layer():
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} == set(LAYERS)


def test_imports_point_down():
    depth = (*LAYERS, "").index
    pairs = [(module, name) for module, names in imports().items() for name in names]
    assert [(module, name) for module, name in pairs if depth(layer(name)) < depth(layer(module))] == []


def test_only_nodes_import_ros():
    def is_ros(name):
        top = name.partition(".")[0]
        return top in ("rclpy", "cv_bridge") or top.endswith(("_msgs", "_srvs", "_interfaces"))

    assert {layer(module) for module, names in imports().items() if any(map(is_ros, names))} == {"nodes"}


def test_the_recogniser_node_imports_only_recognition_and_below():
    reached, waiting = set(), {f"{PACKAGE}.nodes.recognizer"}
    while waiting:
        reached |= waiting
        waiting = {name for module in waiting for name in imports()[module] if name in imports()} - reached
    assert set(map(layer, reached)) == {"nodes", "recognition", "descriptors", "images", ""}


def test_recognising_from_python_loads_no_library_of_training_or_ros(walks):
    loaded = loaded_by(f"import {PACKAGE} as p; p.Recognizer.load({str(walks.model)!r})")
    assert "cv2" in loaded
    assert not loaded & {"rclpy", "rosbags", "mcap", "matplotlib", "jinja2", "click", "onnxruntime"}


def test_help_loads_every_verb_and_no_numpy():
    loaded = loaded_by(f"from {PACKAGE}.cli.main import main; main(['--help'], standalone_mode=False)")
    assert {f"{PACKAGE}.cli.{verb}" for verb in ("train", "evaluate", "play")} <= loaded
    assert not loaded & {"numpy", "cv2", "rclpy"}
