"""When a frame is too early, and when an answer is too old. Times are seconds on a steady clock."""

import math


class RateLimit:
    """Admits frames at no more than a given mean rate."""

    def __init__(self) -> None:
        self._due_s = -math.inf

    def admits(self, now_s: float, max_rate_hz: float) -> bool:
        if max_rate_hz == 0:
            return True
        period_s = 1 / max_rate_hz
        if now_s < self._due_s <= now_s + 2 * period_s:  # a later one was set under a lower rate
            return False
        # A late frame lets the next come early, or jitter would halve the rate of a camera just at the limit.
        self._due_s = min(max(self._due_s + period_s, now_s + period_s / 4), now_s + period_s)
        return True


class Watchdog:
    """The age of the last usable frame. It does not grow while a simulation or a bag is paused."""

    def __init__(self) -> None:
        self._fed_s = -math.inf
        self._counted_s = 0.0  # the age is counted up to this moment
        self._checked_s = 0.0
        self._sim_time_s: float | None = None

    def feed(self, now_s: float) -> None:
        self._fed_s = self._counted_s = now_s

    def age_s(self, now_s: float, sim_time_s: float | None) -> float:
        """Call this several times a second. `sim_time_s` is None unless a simulated clock is in use and has ticked."""
        if sim_time_s is None or self._sim_time_s is None:
            self._counted_s = now_s
        elif sim_time_s != self._sim_time_s:
            # A /clock that ticks seldom also stands still between ticks, but then jumps by as much. The rest is pause.
            running_s = max(sim_time_s - self._sim_time_s, now_s - self._checked_s)
            self._fed_s += max(0.0, now_s - self._counted_s - running_s)
            self._counted_s = now_s
        self._checked_s, self._sim_time_s = now_s, sim_time_s
        return self._counted_s - self._fed_s
