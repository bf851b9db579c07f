"""The features of a pretrained image network, for night, heavy change and look-alike places."""

import cv2
import numpy as np

from ...arrays import Array
from ...errors import ModelError, SettingError
from ...settings import Settings
from ..base import Arrays, Descriptor, Sampler, to_grey
from .runtime import NetworkError, Runtime
from .sources import network_file

MAX_LENGTH = 16_384
_IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)[:, None, None]
_IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)[:, None, None]


class Network(Descriptor):
    """Each output of an ONNX network, pooled and brought to unit length.

    The network sees the thumbnail in grey with its histogram equalised, so that neither a grey camera nor the dark
    changes its input much. Colour is the business of the descriptor `colour`.
    """

    weight = 0.15  # more names more frames at night, but errs more where the robot faces a way that it was not taught

    def __init__(self, settings: Settings, learned: Arrays) -> None:
        try:
            self._runtime = Runtime(learned.get("onnx", np.empty(0)).tobytes(), settings.thumbnail_size)
            self.length = self._measure_length()
        except NetworkError as error:
            raise ModelError(f"the network {settings.network} cannot be used: {error}") from error

    @classmethod
    def learn(cls, settings: Settings, sample: Sampler) -> Arrays:
        """Store the whole network in the model, so that the robot needs no download."""
        if not settings.network.strip():
            raise SettingError("network must be a Hugging Face name or the path of an ONNX file, not empty")
        learned = {"onnx": np.frombuffer(network_file(settings.network, settings.thumbnail_size), np.uint8)}
        cls(settings, learned)  # a network that cannot run is refused before any frame is read
        return learned

    def describe(self, thumbnail: Array) -> Array | None:
        levels = cv2.resize(cv2.equalizeHist(to_grey(thumbnail)), self._runtime.size).astype(np.float32) / 255
        outputs = self._runtime.run((levels - _IMAGENET_MEAN) / _IMAGENET_DEVIATION)
        with np.errstate(all="ignore"):
            block = np.concatenate([pooled / (np.linalg.norm(pooled) or 1) for pooled in map(_pool, outputs)])
        return block.astype(np.float32) if np.isfinite(block).all() else None

    def _measure_length(self) -> int:
        block = self.describe(np.random.default_rng(0).integers(0, 256, (32, 32), np.uint8))
        if block is None:
            raise NetworkError("its outputs are not finite numbers")
        if len(block) > MAX_LENGTH:
            raise NetworkError(f"its pooled outputs hold {len(block):,} numbers, and the limit is {MAX_LENGTH:,}")
        return len(block)


def _pool(output: Array) -> Array:
    """Reduce a feature map (channels, height, width), tokens (count, channels) or a vector to a vector."""
    if output.ndim == 3:
        # The root mean square, signs kept, favours what stands out (the generalised mean of Radenović et al.).
        cells = np.kron(_halves(output.shape[1]), _halves(output.shape[2]))
        energy = (output * np.abs(output)).reshape(len(output), -1) @ cells
        return np.ravel(np.sign(energy) * np.sqrt(np.abs(energy)))
    if output.ndim == 2:
        return np.concatenate([output[0], output.mean(axis=0)])  # a transformer's class token comes first
    return output.ravel()


def _halves(count: int) -> Array:
    """(count, 2) weights of the two halves of an axis. They overlap, so that a small turn changes little."""
    if count == 1:
        return np.ones((1, 1), np.float32)
    weights = np.exp(-8 * ((np.arange(count)[:, None] + 0.5) / count - (0.25, 0.75)) ** 2)
    return np.asarray(weights / weights.sum(axis=0), np.float32)
