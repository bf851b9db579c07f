"""Features for a recording that has no labels and no model."""

import numpy as np

from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..settings import Settings
from .projections import slow_features

_FRAMES_PER_DIMENSION = 3  # with fewer, every frame would be unlike every other


def embed(times_s: Array, blocks: Blocks) -> Array:
    """Unit vectors (n, dimensions) for the n frames of `describe_recording` with the default settings."""
    settings, parts = Settings(), []
    for name, descriptor in Describer(settings, {}).descriptors.items():
        block = blocks[name]
        if len(block) and not np.isnan(block[:, 0]).any():
            dimensions = min(round(settings.dimensions * descriptor.weight), len(block) // _FRAMES_PER_DIMENSION)
            projection = slow_features(block, np.arange(len(block)), times_s, descriptor, max(dimensions, 1))
            parts.append(np.sqrt(descriptor.weight) * projection(block, 1)[0])
    vectors = np.concatenate(parts, axis=1, dtype=np.float32)
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
