"""DINOv2 (Oquab et al. 2023), from weights named as the transformers library names them."""

from collections.abc import Mapping
from math import isqrt
from typing import Any

import cv2
import numpy as np

from ...arrays import Array
from .graph import INPUT, Graph

_MAX_WIDTH = 768  # the larger variants exceed the size of network that a model may hold


def fits(config: Mapping[str, Any]) -> bool:
    return config.get("model_type") == "dinov2" and bool(config["hidden_size"] <= _MAX_WIDTH)


def export(graph: Graph, config: Mapping[str, Any], size: tuple[int, int]) -> bytes:
    """The outputs are the class token and the patch tokens as a feature map."""
    patch, epsilon = config["patch_size"], config["layer_norm_eps"]
    columns, rows = (round(side / patch) for side in size)

    def normalise(x: str, layer: str) -> str:
        return graph.apply("LayerNormalization", x, *graph.layer(layer), epsilon=epsilon)

    def add_branch(x: str, branch: str, scale: str) -> str:
        return graph.apply("Add", x, graph.apply("Mul", branch, graph.weights[f"{scale}.lambda1"]))

    x = _embed(graph, patch, columns, rows)
    for index in range(config["num_hidden_layers"]):
        prefix = f"encoder.layer.{index}."
        attended = _attend(graph, normalise(x, f"{prefix}norm1"), f"{prefix}attention.", config)
        x = add_branch(x, attended, f"{prefix}layer_scale1")
        hidden = _gelu(graph, _linear(graph, normalise(x, f"{prefix}norm2"), f"{prefix}mlp.fc1"))
        x = add_branch(x, _linear(graph, hidden, f"{prefix}mlp.fc2"), f"{prefix}layer_scale2")
    x = normalise(x, "layernorm")
    patches = graph.apply("Transpose", graph.apply("Gather", x, 1 + np.arange(rows * columns), axis=1), perm=[0, 2, 1])
    outputs = graph.apply("Gather", x, np.array(0), axis=1), _reshape(graph, patches, 1, -1, rows, columns)
    return graph.serialise((columns * patch, rows * patch), outputs)


def _embed(graph: Graph, patch: int, columns: int, rows: int) -> str:
    """The picture as (1, 1 + rows * columns, width) tokens."""
    x = graph.apply("Conv", INPUT, *graph.layer("embeddings.patch_embeddings.projection"), strides=[patch] * 2)
    x = graph.apply("Transpose", _reshape(graph, x, 1, -1, rows * columns), perm=[0, 2, 1])
    x = graph.apply("Concat", graph.weights["embeddings.cls_token"], x, axis=1)
    return graph.apply("Add", x, _resize_positions(graph.weights["embeddings.position_embeddings"][0], columns, rows))


def _resize_positions(positions: Array, columns: int, rows: int) -> Array:
    """Stretch the learned positions, (1 + side², width) with the class token's first, to another grid of patches."""
    side = isqrt(len(positions) - 1)
    planes = positions[1:].T.reshape(-1, side, side)
    resized = [cv2.resize(plane, (columns, rows), interpolation=cv2.INTER_CUBIC).ravel() for plane in planes]
    return np.vstack([positions[:1], np.transpose(resized)])


def _attend(graph: Graph, x: str, prefix: str, config: Mapping[str, Any]) -> str:
    heads, width = config["num_attention_heads"], config["hidden_size"]

    def split_heads(role: str, order: list[int]) -> str:
        projected = _linear(graph, x, f"{prefix}attention.{role}")
        return graph.apply("Transpose", _reshape(graph, projected, 1, -1, heads, width // heads), perm=order)

    scores = graph.apply("MatMul", split_heads("query", [0, 2, 1, 3]), split_heads("key", [0, 2, 3, 1]))
    shares = graph.apply("Softmax", graph.apply("Mul", scores, np.array((width // heads) ** -0.5)))
    mixed = graph.apply(
        "Transpose", graph.apply("MatMul", shares, split_heads("value", [0, 2, 1, 3])), perm=[0, 2, 1, 3]
    )
    return _linear(graph, _reshape(graph, mixed, 1, -1, width), f"{prefix}output.dense")


def _linear(graph: Graph, x: str, layer: str) -> str:
    weight, bias = graph.layer(layer)
    return graph.apply("Add", graph.apply("MatMul", x, weight.T), bias)


def _gelu(graph: Graph, x: str) -> str:
    gate = graph.apply("Add", graph.apply("Erf", graph.apply("Div", x, np.array(2**0.5))), np.array(1.0))
    return graph.apply("Mul", graph.apply("Mul", x, gate), np.array(0.5))


def _reshape(graph: Graph, x: str, *shape: int) -> str:
    return graph.apply("Reshape", x, np.array(shape))
