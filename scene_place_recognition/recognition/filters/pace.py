"""Which frames count, and for how much. Neither staring nor a fast camera may make the robot surer."""

from ...arrays import Array
from ...descriptors.change import STILL, is_same_scene, novelty
from .evidence import Sight

_PERIOD_S = 0.18  # frames that come faster add nothing, unless the view jumps
_JUMP = 0.8
_FEATURE_SPREAD = 2**0.5  # unrelated features are at right angles


class Pace:
    """Compares each frame with the last one that counted."""

    def __init__(self, spread: float) -> None:
        self._spread = spread
        self.reset()

    def reset(self) -> None:
        self.last: Sight | None = None
        self._waited_s = 0.0

    def is_too_soon(self, glimpse: Array | None, dt_s: float) -> bool:
        """Whether a glimpse is enough to tell that its frame will not count."""
        before = self.last.glimpse if self.last and self._waited_s + dt_s < _PERIOD_S else None
        return before is not None and glimpse is not None and is_same_scene(glimpse, before)

    def update(self, sight: Sight | None, dt_s: float) -> tuple[float, float]:
        """Return the frame's weight, from 0 to 1 for an independent one, and the seconds of driving that led to it."""
        is_too_soon = sight is None or self.is_too_soon(sight.glimpse, dt_s)
        self._waited_s += dt_s
        if sight is None:
            self.last = None
        if sight is None or is_too_soon:
            return 0.0, 0.0
        change = self._change(sight, self.last) if self.last else 1.0
        if change < STILL:
            self._waited_s = min(self._waited_s, _PERIOD_S)
            return 0.0, 0.0
        if change < _JUMP and self._waited_s < _PERIOD_S:
            return 0.0, 0.0
        driven_s, self._waited_s, self.last = self._waited_s, 0.0, sight
        return change, driven_s

    def _change(self, sight: Sight, before: Sight) -> float:
        """The first block feels any movement. The features feel what it does not see, such as other paint."""
        moved = novelty(sight.block, before.block, self._spread)
        return max(moved, novelty(sight.features[0], before.features[0], _FEATURE_SPREAD))
