"""Has the robot been here before? Eq. 6 takes that for granted, and so names a room in any building."""

import math

# These are log odds.
_AT_FIRST = -3.0
_LEAST, _MOST = -5.0, 6.0
_PER_MARGIN_ALONE = 18.0
_PER_MARGIN = 6.0  # less, for each of a run of frames: their errors are alike

_DOUBT_PER_S = 1.5  # the least weight of a second of poor matches, so that doubt grows on a robot that stands still
_BLIND_PER_S = 6.0

_RECKONING = 0.75  # how often the belief is still right just after the view stops being familiar
_RECKONING_FRAMES = 30.0  # independent frames over which that fades
_SURE = 0.9


class Familiarity:
    """Adds up how much better than chance the believed views match, and turns it into a factor on the posterior."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._log_odds = _AT_FIRST
        self._memory = 0.0

    def update(self, margin: float | None, weight: float, dt_s: float) -> float:
        """Return the chance that the belief means anything.

        `margin` is from `Chance`, or None for a blank frame. The frame counts as `weight` of an independent one.
        """
        if margin is None:
            weight = _DOUBT_PER_S * dt_s
            self._log_odds -= _BLIND_PER_S * dt_s
        else:
            weight = weight if margin > 0 else max(weight, _DOUBT_PER_S * dt_s)
            from_this_frame_alone = _AT_FIRST + _PER_MARGIN_ALONE * margin if margin > 0 else _LEAST
            self._log_odds = max(self._log_odds + _PER_MARGIN * margin * weight, from_this_frame_alone)
        self._log_odds = min(max(self._log_odds, _LEAST), _MOST)
        familiar = 1 / (1 + math.exp(-self._log_odds))
        self._memory = max(self._memory * math.exp(-weight / _RECKONING_FRAMES), familiar if familiar > _SURE else 0)
        return familiar + (1 - familiar) * _RECKONING * self._memory
