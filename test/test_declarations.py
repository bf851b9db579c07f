from dataclasses import dataclass

import numpy as np
import pytest

from scene_place_recognition.declarations import Declared, setting
from scene_place_recognition.errors import SettingError


@dataclass(frozen=True)
class Example(Declared):
    share: float = setting(0.5, "", limits=(0, 1))
    count: int = setting(3, "", limits=(1, 9))
    switch: bool = setting(False, "")
    mode: str = setting("a", "", choices=("a", "b"))
    words: tuple[str, ...] = setting(("a",), "", choices=("a", "b"))


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("share", 1, 1.0),
        ("share", np.float32(0.25), 0.25),
        ("share", np.float64(0), 0.0),
        ("count", np.int64(9), 9),
        ("switch", True, True),
        ("mode", np.str_("b"), "b"),
        ("words", ["b", "a"], ("b", "a")),
    ],
)
def test_a_value_is_kept_in_the_declared_type(name, given, kept):
    value = getattr(Example(**{name: given}), name)
    assert (value, type(value)) == (kept, type(kept))


@pytest.mark.parametrize(
    ("name", "given", "wanted"),
    [
        ("share", "0.5", "a number"),
        ("share", True, "a number"),
        ("share", np.array([0.5, 0.5]), "a number"),
        ("share", float("nan"), "from 0 to 1"),
        ("share", 10**400, "from 0 to 1"),
        ("count", 2.5, "a whole number"),
        ("count", 0, "from 1 to 9"),
        ("switch", 1, "true or false"),
        ("mode", None, "text"),
        ("mode", "c" * 1000, "among a, b"),
        ("words", "ab", "a list of words"),
        ("words", ["a", 1], "a list of words"),
        ("words", ["a", "c"], "among a, b"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_that_does_not_fit_is_refused_in_one_short_line(name, given, wanted):
    with pytest.raises(SettingError, match=f"^{name} must be {wanted}, not .{{1,80}}$"):
        Example(**{name: given})
