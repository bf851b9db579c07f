"""MobileNetV3-small (Howard et al. 2019) up to its last feature map, from weights named as timm names them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .graph import INPUT, Graph

_ARCHITECTURES = ("mobilenetv3_small_050", "mobilenetv3_small_075", "mobilenetv3_small_100")
_STAGES = ((1, 2, "Relu"), (2, 2, "Relu"), (3, 2, "HardSwish"), (2, 1, "HardSwish"), (3, 2, "HardSwish"))
"""The blocks of each stage, the stride of the first, and their activation."""
_BATCH_NORM_EPSILON = 1e-5


def fits(config: Mapping[str, Any]) -> bool:
    return config.get("architecture") in _ARCHITECTURES


def export(graph: Graph, _config: Mapping[str, Any], size: tuple[int, int]) -> bytes:
    x = graph.apply("HardSwish", _convolve(graph, INPUT, "conv_stem", "bn1", stride=2))
    for stage, (blocks, stride, activation) in enumerate(_STAGES):
        x = _block(graph, x, f"blocks.{stage}.0.", activation, stride)
        for block in range(1, blocks):
            x = graph.apply("Add", x, _block(graph, x, f"blocks.{stage}.{block}.", activation))
    return graph.serialise(size, [graph.apply("HardSwish", _convolve(graph, x, "blocks.5.0.conv", "blocks.5.0.bn1"))])


def _block(graph: Graph, x: str, prefix: str, activation: str, stride: int = 1) -> str:
    """Expand the channels (the first block does not), filter each on its own, reweigh them, and project back."""
    expands = f"{prefix}conv_pwl.weight" in graph.weights
    norms = (f"{prefix}bn{number}" for number in (1, 2, 3))
    if expands:
        x = graph.apply(activation, _convolve(graph, x, f"{prefix}conv_pw", next(norms)))
    x = graph.apply(activation, _convolve(graph, x, f"{prefix}conv_dw", next(norms), stride))
    if f"{prefix}se.conv_reduce.weight" in graph.weights:
        x = _squeeze_and_excite(graph, x, f"{prefix}se.")
    return _convolve(graph, x, prefix + ("conv_pwl" if expands else "conv_pw"), next(norms))


def _squeeze_and_excite(graph: Graph, x: str, prefix: str) -> str:
    squeezed = graph.apply("Conv", graph.apply("GlobalAveragePool", x), *graph.layer(f"{prefix}conv_reduce"))
    excited = graph.apply("Conv", graph.apply("Relu", squeezed), *graph.layer(f"{prefix}conv_expand"))
    return graph.apply("Mul", x, graph.apply("HardSigmoid", excited, alpha=1 / 6))


def _convolve(graph: Graph, x: str, layer: str, norm: str, stride: int = 1) -> str:
    """A convolution with the batch normalisation that follows it folded in."""
    kernel, (gain, bias) = graph.weights[f"{layer}.weight"], graph.layer(norm)
    gain = gain / np.sqrt(graph.weights[f"{norm}.running_var"] + _BATCH_NORM_EPSILON)
    bias = bias - gain * graph.weights[f"{norm}.running_mean"]
    outputs, inputs, side, _ = kernel.shape
    geometry = {"strides": [stride] * 2, "pads": [side // 2] * 4, "group": outputs if inputs == 1 else 1}
    return graph.apply("Conv", x, kernel * gain[:, None, None, None], bias, **geometry)
