"""Figures about the stream of frames."""

from collections import Counter, deque
from statistics import median
from typing import NamedTuple

RECENT_S = 5.0
MAX_LATENCY_S = 60.0  # an older stamp is from another clock


class Answered(NamedTuple):
    at_s: float
    processing_s: float
    latency_s: float
    unknown: bool


class Traffic:
    """Counts of frames since start-up; the rate, times and share of `unknown` over the last few seconds."""

    def __init__(self) -> None:
        self.counts = Counter(answered=0, dropped=0, skipped=0, bad=0)
        self._recent: deque[Answered] = deque()
        self._gaps_s: deque[float] = deque(maxlen=15)
        self.restart()

    def restart(self) -> None:
        """Frames sent while the node was not listening are not dropped ones."""
        self._number: int | None = None
        self._stamp_s = 0.0

    def received(self, number: int | None, stamp_s: float) -> None:
        """Count the frames missed before this one: by the publisher's `number`, or else from the gap between stamps."""
        gap_s = stamp_s - self._stamp_s
        if number is not None and self._number is not None:
            self.counts["dropped"] += max(0, number - self._number - 1)
        elif number is None and 0 < gap_s < RECENT_S:
            self._gaps_s.append(gap_s)
            self.counts["dropped"] += max(0, round(gap_s / median(self._gaps_s)) - 1)
        self._number, self._stamp_s = number, stamp_s

    def answered(self, frame: Answered) -> None:
        self.counts["answered"] += 1
        self._recent.append(frame)

    def figures(self, now_s: float) -> dict[str, str]:
        recent = self._recent
        while recent and recent[0].at_s < now_s - RECENT_S:
            recent.popleft()
        rate_hz = (len(recent) - 1) / (recent[-1].at_s - recent[0].at_s) if len(recent) > 1 else 0.0
        return {
            "frame_rate_hz": f"{rate_hz:.1f}",
            **{f"frames_{fate}": str(count) for fate, count in self.counts.items()},
            "processing_ms": _median_ms([frame.processing_s for frame in recent]),
            "latency_ms": _median_ms([frame.latency_s for frame in recent if 0 <= frame.latency_s < MAX_LATENCY_S]),
            "unknown_share": f"{sum(frame.unknown for frame in recent) / len(recent):.2f}" if recent else "n/a",
        }


def _median_ms(times_s: list[float]) -> str:
    return f"{1000 * median(times_s):.1f}" if times_s else "n/a"
