"""Running an ONNX network on one thread, with no access to other files or to the internet."""

import os
import re
from typing import Any

import numpy as np

from ...arrays import Array
from ...errors import MissingExtraError, ModelError

MAX_SIDE = 1024

# A tensor that lives in another file has an entry whose key is "location". In protobuf that word follows the last
# byte of its length: 8, or 0 if the length is padded. Searching the bytes spares the robot the `onnx` library.
_EXTERNAL_DATA = re.compile(rb"location(?<=[\x00\x08]location)")


class NetworkError(ModelError):
    """An ONNX network cannot be loaded or run."""


class Runtime:
    """A network that takes one picture of `size` (width, height): its own if it declares one, else `free_size`."""

    def __init__(self, onnx_file: bytes, free_size: tuple[int, int]) -> None:
        if _EXTERNAL_DATA.search(onnx_file):
            raise NetworkError("it keeps weights in other files; export it as a single file")
        self._session = _open_session(onnx_file)
        inputs = self._session.get_inputs()
        if [(entry.type, len(entry.shape)) for entry in inputs] != [("tensor(float)", 4)]:
            raise NetworkError("it must have one input, of float32 and shape (1, 3, height, width)")
        self._input, declared = inputs[0].name, inputs[0].shape
        free = 1, 3, free_size[1], free_size[0]
        batch, channels, height, width = (a if isinstance(a, int) else b for a, b in zip(declared, free, strict=True))
        if (batch, channels) != (1, 3) or not all(0 < side <= MAX_SIDE for side in (height, width)):
            raise NetworkError(f"its input is {declared}, not (1, 3, height, width) with sides of up to {MAX_SIDE}")
        self.size = width, height

    def run(self, picture: Array) -> list[Array]:
        """Return the outputs for a float32 (3, height, width) picture, each without its batch axis."""
        feed = {self._input: picture[None]}
        try:
            outputs = [np.asarray(output, np.float32) for output in self._session.run(None, feed)]
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise NetworkError(f"it fails on a picture of {self.size[0]}x{self.size[1]}: {_cause(error)}") from error
        if not outputs or not all(output.size and output.shape[:1] == (1,) for output in outputs):
            raise NetworkError("each of its outputs must have a shape like (1, channels, ...)")
        return [output[0] for output in outputs]


def _import_onnxruntime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # recent releases report to their maker unless this is set as they load
    try:
        import onnxruntime
    except ImportError as error:
        raise MissingExtraError("the descriptor `network` needs onnxruntime: pip install onnxruntime") from error
    return onnxruntime


def _open_session(onnx_file: bytes) -> Any:
    onnxruntime = _import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # faults reach the user as one line, through the exception
    options.add_session_config_entry("session.load_model_format", "ONNX")
    try:
        return onnxruntime.InferenceSession(onnx_file, options, ["CPUExecutionProvider"], enable_fallback=False)
    except Exception as error:
        raise NetworkError(f"it is damaged, or not ONNX that this onnxruntime reads: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    return " ".join(str(error).split(" : ")[-1].split())[:200]
