"""How a setting is declared: once, with type, default, range and help.

Flags, ROS parameters, the checks on a model file and the reference page are all made from these declarations.
"""

from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, TypeVar

from .errors import SettingError

T = TypeVar("T", bool, int, float, str, tuple[str, ...])

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", tuple: "a list of words"}


@dataclass(frozen=True)
class Declaration:
    """One setting. Its type is that of its default."""

    name: str
    default: Any
    help: str
    limits: tuple[float, float] | None
    choices: tuple[str, ...] | None

    def accept(self, value: Any) -> Any:
        """Return `value` in the declared type, or say why it does not fit."""
        kind = type(self.default)
        if not _is_of(kind, value):
            raise self._refusal(KINDS[kind], value)
        if self.limits and not self.limits[0] <= value <= self.limits[1]:
            raise self._refusal(f"from {self.limits[0]:g} to {self.limits[1]:g}", value)
        if self.choices and not set(value if kind is tuple else [value]) <= set(self.choices):
            raise self._refusal(f"among {', '.join(self.choices)}", value)
        return kind(value)

    def _refusal(self, wanted: str, value: object) -> SettingError:
        return SettingError(f"{self.name} must be {wanted}, not {value!r:.80}")


def _is_of(kind: type, value: object) -> bool:
    """People write `threshold: 1`, and numpy has numbers of its own. But true is not a number."""
    if kind is tuple:
        return isinstance(value, list | tuple) and all(isinstance(word, str) for word in value)
    family = {int: Integral, float: Real}.get(kind, kind)
    return isinstance(value, family) and isinstance(value, bool) == (kind is bool)


def setting(
    default: T, help: str, *, limits: tuple[float, float] | None = None, choices: tuple[str, ...] | None = None
) -> T:
    """Declare a field of a `Declared` dataclass."""
    return field(default=default, metadata={"help": help, "limits": limits, "choices": choices})


@dataclass(frozen=True)
class Declared:
    """The base of a frozen dataclass of `setting` fields, which checks its values when it is made."""

    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        return {entry.name: Declaration(entry.name, entry.default, **entry.metadata) for entry in fields(cls)}

    def __post_init__(self) -> None:
        for name, declaration in self.declarations().items():
            object.__setattr__(self, name, declaration.accept(getattr(self, name)))
