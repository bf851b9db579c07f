"""What a user should know of a new model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Advice:
    places: int

    def lines(self) -> list[str]:
        return [f"{self.places} places"]
