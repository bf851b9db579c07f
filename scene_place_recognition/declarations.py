"""How a setting is declared: once, with type, default, range and help.

Flags, ROS parameters, the checks on a model file and the reference page are all made from these declarations.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from .errors import SettingError

T = TypeVar("T", bool, int, float, str, tuple[str, ...])

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", tuple: "a list of words"}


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
        if (kind, type(value)) in ((float, int), (tuple, list)):  # people write `threshold: 1`
            value = kind(value)
        words = value if isinstance(value, tuple) else ()
        if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool) or not all(map(_is_text, words)):
            raise SettingError(f"{self.name} must be {_KINDS[kind]}, not {value!r}")
        if self.limits and not self.limits[0] <= value <= self.limits[1]:
            raise SettingError(f"{self.name} must be from {self.limits[0]:g} to {self.limits[1]:g}, not {value!r}")
        if self.choices and not set(words if kind is tuple else [value]) <= set(self.choices):
            raise SettingError(f"{self.name} must be among {', '.join(self.choices)}, not {value!r}")
        return value


def _is_text(value: object) -> bool:
    return isinstance(value, str)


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
