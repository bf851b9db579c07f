"""The recogniser: frames in, answers out."""

from os import PathLike
from pathlib import Path

from .. import UNKNOWN
from ..arrays import Array
from ..descriptors import Blocks
from ..descriptors.change import glimpse
from ..images import Picture, thumbnail
from ..settings import Settings
from .answer import Answer
from .clock import Clock
from .filters.buffer import SlidingBuffer
from .filters.evidence import Evidence, Sight
from .filters.parzen import Parzen
from .filters.tracker import Tracker
from .kernels import project
from .model import Model
from .model_file import load_model


class Recognizer:
    """Follows one camera. `threshold` and `window` default to the model's, and may be changed at any time."""

    def __init__(self, model: Model, threshold: float | None = None, window: int | None = None) -> None:
        self.model = model
        self._describe = model.describer
        self._filter = Tracker(model) if model.settings.method == "route" else Parzen(model)
        self._buffer = SlidingBuffer(model.settings.window)
        self._clock = Clock()
        self.threshold = model.settings.threshold if threshold is None else threshold
        self.window = model.settings.window if window is None else window

    @classmethod
    def load(cls, path: str | PathLike[str], threshold: float | None = None, window: int | None = None) -> "Recognizer":
        """Open a model file. Raises `ModelError` if it is missing, damaged or too new."""
        return cls(load_model(Path(path)), threshold, window)

    def update(self, image: Array | Picture, time: float) -> Answer:
        """Say where the camera is, given its next frame (uint8, BGR or grey) and that frame's stamp in seconds.

        Raises `ImageError`, and remembers nothing of the frame, if it cannot be decoded.
        """
        small = thumbnail(image, self.model.settings.thumbnail_size)
        dt_s, seen = self._step_clock(time), glimpse(small)
        sight = self._filter.stand_in(seen, dt_s) or self.project(self._describe(small), seen)  # eq. 1 and 2
        return self._answer(sight, dt_s)

    def _answer(self, sight: Sight | None, dt_s: float) -> Answer:
        evidence = Evidence(sight, self.model.kernels) if sight else None  # the kernels of eq. 7
        belief = self._filter.update(evidence, dt_s)  # eq. 6
        posterior = self._buffer.update(belief.places, dt_s)  # the mean over T frames
        index = posterior.argmax()
        best, confidence = self.model.places[index], min(float(posterior[index]), 1.0)
        place = best if confidence >= self.threshold and confidence > 0 else UNKNOWN
        return Answer(place, best, confidence, posterior, belief.views, belief.weights, bool(sight), belief.match)

    def look(self, image: Array | Picture) -> Sight | None:
        """The half of `update` that needs no memory, and so can run on many frames at once. None for a blank frame."""
        small = thumbnail(image, self.model.settings.thumbnail_size)
        return self.project(self._describe(small), glimpse(small))

    def follow(self, sight: Sight | None, time: float) -> Answer:
        """The half of `update` that must see the frames in order."""
        return self._answer(sight, self._step_clock(time))

    def project(self, blocks: Blocks, seen: Array | None = None) -> Sight | None:
        """The features of a frame that is already described, or None if it is blank. `seen` is its glimpse."""
        projections, block = self.model.projections, blocks.get(self.model.leader)
        if block is None:
            return None
        return Sight(project(projections, blocks)[:, 0], block, not projections.keys() <= blocks.keys(), seen)

    def reset(self) -> None:
        """Forget all past frames, as when the robot has been carried."""
        self._clock = Clock()

    @property
    def threshold(self) -> float:
        """The confidence below which the answer is `unknown`."""
        return self._threshold

    @threshold.setter
    def threshold(self, confidence: float) -> None:
        self._threshold: float = Settings.declarations()["threshold"].accept(confidence)

    @property
    def window(self) -> int:
        """The number of frames whose posteriors are averaged (the paper's T)."""
        return self._buffer.window

    @window.setter
    def window(self, frames: int) -> None:
        self._buffer.resize(Settings.declarations()["window"].accept(frames))

    def _step_clock(self, time: float) -> float:
        dt_s = self._clock.step(float(time))
        if dt_s is None:
            self._filter.reset()
            self._buffer.reset()
        return dt_s or 0.0
