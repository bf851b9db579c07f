"""The recogniser: frames in, answers out."""

from collections import deque
from os import PathLike
from pathlib import Path

import numpy as np

from .. import UNKNOWN
from ..arrays import Array
from ..descriptors import Blocks, Describer
from ..images import Picture, thumbnail
from ..settings import Settings
from .answer import Answer
from .clock import Clock
from .model import Model
from .model_file import load_model

Sight = Blocks


class Recognizer:
    def __init__(self, model: Model, threshold: float | None = None, window: int | None = None) -> None:
        self.model = model
        self._describe = Describer(model.settings, model.learned)
        self._buffer: deque[Array] = deque()
        self.threshold = model.settings.threshold if threshold is None else threshold
        self.window = model.settings.window if window is None else window
        self._norms = np.square(model.features["gist"]).sum(1)
        self.reset()

    @classmethod
    def load(cls, path: str | PathLike[str], threshold: float | None = None, window: int | None = None) -> "Recognizer":
        return cls(load_model(Path(path)), threshold, window)

    @property
    def window(self) -> int:
        return self._buffer.maxlen or 1

    @window.setter
    def window(self, frames: int) -> None:
        self._buffer = deque(self._buffer, Settings.declarations()["window"].accept(frames))

    def reset(self) -> None:
        self._clock = Clock()
        self._buffer.clear()

    def update(self, image: Array | Picture, time: float) -> Answer:
        return self.follow(self.look(image), time)

    def look(self, image: Array | Picture) -> Sight:
        return self.project(self._describe(thumbnail(image, self.model.settings.thumbnail_size)))

    def project(self, blocks: Blocks) -> Sight:
        return {name: self.model.projections[name](block) for name, block in blocks.items()}

    def follow(self, sight: Sight, time: float) -> Answer:
        if self._clock.step(time) is None:
            self._buffer.clear()
        scores = (2 * self.model.features["gist"] @ sight["gist"] - self._norms) / self.model.width**2
        weights = np.exp(scores - scores.max())
        weights /= weights.sum()
        self._buffer.append(np.bincount(self.model.views.place, weights, len(self.model.places)))
        posterior = np.minimum(np.mean(self._buffer, 0), 1)
        best, confidence = self.model.places[posterior.argmax()], float(posterior.max())
        views = np.argsort(-weights)[:16]
        return Answer(best if confidence >= self.threshold else UNKNOWN, best, confidence, posterior, views, weights[views])
