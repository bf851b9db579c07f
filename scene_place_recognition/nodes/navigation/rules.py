"""The table of rules, and which of them holds where."""

from collections.abc import Collection
from dataclasses import dataclass

from ... import UNKNOWN
from ...names import place_key

DEFAULT = "default"


@dataclass(frozen=True)
class Rule:
    """None is what a row leaves out."""

    speed_limit: float | None = None
    """Percent of the controller's top speed. Never 0, which to Nav2 means no limit."""
    controller: str | None = None
    planner: str | None = None


@dataclass(frozen=True)
class Rules:
    rows: dict[str, Rule]
    """By the `place_key` of a place, or `default`, or `unknown`."""

    @property
    def cautious_speed(self) -> float | None:
        """The lowest speed limit, or None if the table has none."""
        return min((row.speed_limit for row in self.rows.values() if row.speed_limit), default=None)

    def strays(self, places: Collection[str]) -> list[str]:
        """The rows that name none of the model's places."""
        known = {DEFAULT, UNKNOWN, *map(place_key, places)}
        return [key for key in self.rows if key not in known]

    def rule_at(self, place: str, trust_default: bool = True) -> Rule:
        """The place's own row, filled up from `default`. Where neither gives a speed, it is the most cautious one.

        A stray row may be a misspelt or renamed slow place, so while there is one, `trust_default` should be False.
        """
        own, default = self.rows.get(place_key(place), Rule()), self.rows.get(DEFAULT, Rule())
        speed_limit = None if place == UNKNOWN else own.speed_limit or (default.speed_limit if trust_default else None)
        return Rule(
            speed_limit or self.cautious_speed, own.controller or default.controller, own.planner or default.planner
        )
