"""Header stamps -> time steps that the filters can trust."""

import math

_USUAL_STEP_S = 0.1
_LONGEST_GUESS_S = 1.0
_JITTER_S = 1.0
_LONGEST_GAP_S = 5.0


class Clock:
    """Copes with stamps that are zero, repeat, or jump back."""

    def __init__(self) -> None:
        self._stamp_s: float | None = None
        self._step_s = _USUAL_STEP_S

    def step(self, stamp_s: float) -> float | None:
        """Seconds since the last frame, or None if this one does not follow it: the first, a loop or a long gap.

        A stamp that says nothing (zero, repeated, or slightly out of order) counts as one more step like the last.
        """
        if self._stamp_s is not None and (stamp_s == 0 or not math.isfinite(stamp_s)):
            self._stamp_s += self._step_s if self._stamp_s else 0
            return self._step_s
        last_s, self._stamp_s = self._stamp_s, stamp_s if math.isfinite(stamp_s) else 0.0
        if last_s is None or not -_JITTER_S <= stamp_s - last_s <= _LONGEST_GAP_S:
            return None
        if stamp_s <= last_s:
            return self._step_s
        self._step_s = min(stamp_s - last_s, _LONGEST_GUESS_S)
        return stamp_s - last_s
