"""Writing an ONNX graph from published weights, which spares the user several gigabytes of PyTorch."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from ...arrays import Array

INPUT = "image"
_OPSET, _IR_VERSION = 17, 8  # onnxruntime 1.12 and later read these


class Graph:
    """A graph under construction. Its values are known by name."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def layer(self, name: str) -> tuple[Array, Array]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def apply(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        """Add a node and return its output. An input is the name of a value, or an array to store."""
        names = [value if isinstance(value, str) else self._store(value) for value in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def serialise(self, size: tuple[int, int], outputs: Sequence[str]) -> bytes:
        """Return the ONNX file of a network that takes one picture of `size` (width, height)."""
        image = helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, (1, 3, size[1], size[0]))
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "features", [image], results, self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)
        return bytes(model.SerializeToString())

    def _store(self, array: Array) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array.astype(_stored_type(array)), name))
        return name


def _stored_type(array: Array) -> type:
    return np.float32 if array.dtype.kind == "f" else np.int64
