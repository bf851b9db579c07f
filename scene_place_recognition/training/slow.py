"""Slow features."""

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks


def embed(times_s: Array, blocks: Blocks) -> Array:
    """Unit vectors (n, d) for the frames of one recording, learned from that recording alone."""
    x = np.sqrt(blocks["gist"].astype(np.float32))
    x -= x.mean(0)
    values, axes = np.linalg.eigh(x.T @ x)
    d = max(min(64, len(x) // 3), 1)
    x = x @ (axes[:, -d:] / (np.abs(values[-d:]) + 1e-6) ** 0.35)
    return np.asarray(x / (np.linalg.norm(x, axis=1, keepdims=True) + 1e-9), np.float32)
