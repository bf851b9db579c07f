"""Where a network comes from: the user's ONNX file, or weights on Hugging Face."""

import json
import logging
import re
from importlib.util import find_spec
from pathlib import Path

from ...errors import MissingExtraError, SettingError

MAX_BYTES = 400 * 2**20
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_EXPORT_LIBRARIES = ("onnxruntime", "onnx", "huggingface_hub", "safetensors")


def network_file(name: str, size: tuple[int, int]) -> bytes:
    """Return the ONNX file that `name` stands for. One made from the hub's weights takes pictures of about `size`."""
    path = Path(name).expanduser()
    if path.is_file() or path.suffix.lower() == ".onnx" or not _HUB_NAME.fullmatch(name):
        return _read(path)
    if missing := [library for library in _EXPORT_LIBRARIES if not find_spec(library)]:
        raise MissingExtraError(f"training with {name} needs more libraries: pip install {' '.join(missing)}")
    return _export(name, size)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            contents = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingError(
            f"{path}: {error.strerror}; give an ONNX file or a Hugging Face name (owner/name)"
        ) from error
    if len(contents) > MAX_BYTES:
        raise SettingError(f"{path}: a network may take up to {MAX_BYTES >> 20} MB")
    return contents


def _export(name: str, size: tuple[int, int]) -> bytes:
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    from . import dinov2, mobilenet
    from .graph import Graph

    try:
        config = json.loads(_download(name, "config.json").read_bytes())
        family = next((family for family in (mobilenet, dinov2) if family.fits(config)), None)
        if family is None:
            raise SettingError(
                f"{name}: only MobileNetV3-small from timm and DINOv2 (small or base) load by name; "
                "export any other network to ONNX and give that file"
            )
        return bytes(family.export(Graph(load_file(_download(name, "model.safetensors"))), config, size))
    except (KeyError, ValueError, TypeError, SafetensorError) as error:
        raise SettingError(f"{name}: its files are damaged or unusual ({error}); give an ONNX file instead") from error


def _download(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it would print each of its retries
    try:
        return Path(hf_hub_download(name, file))
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        raise MissingExtraError(
            f"{name}: {file} cannot be downloaded from Hugging Face ({type(error).__name__}); "
            "check the name and the connection, or give an ONNX file instead"
        ) from error
