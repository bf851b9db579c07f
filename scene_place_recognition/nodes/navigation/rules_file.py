"""Rules in a small YAML file:

default: {speed_limit: 80%, controller: FollowPath}
kitchen: {speed_limit: 30%, controller: Careful}
lab: 50%
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ... import UNKNOWN
from ...errors import SettingError
from ...names import place_key, tidy_name
from ...text_files import compose_yaml, read_text
from .rules import DEFAULT, Rule, Rules

MAX_FILE_BYTES = 2**20  # a model has at most 2,000 places

_PLUGINS = ("controller", "planner")
_COLUMNS = ("speed_limit", *_PLUGINS)
_PERCENTAGE = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+|[0-9]+,[0-9]{1,2}) ?(%?)")
_PLUGIN_NAME = re.compile(r"[A-Za-z0-9_]+([./-][A-Za-z0-9_]+)*")
_LEAST_BARE_NUMBER = 5  # a lower one is as likely a fraction, or metres per second
_NULL = "tag:yaml.org,2002:null"


def read_rules(path: Path) -> Rules:
    text = read_text(path, SettingError, MAX_FILE_BYTES)
    plain = unicodedata.normalize("NFKC", text)  # no-break spaces and full-width signs look like YAML's own
    root = compose_yaml(path, plain, SettingError)
    try:
        rules = Rules({key: _read_row(row) for key, row in _entries(root, "kitchen: {speed_limit: 30%}")})
        _check(rules)
    except SettingError as error:
        raise SettingError(f"{path}: {error}") from None
    return rules


def _entries(node: yaml.Node | None, example: str) -> Iterator[tuple[str, yaml.Node]]:
    if not isinstance(node, yaml.MappingNode) or not node.value:
        with _at(node):
            raise SettingError(f"expected entries such as `{example}`, with a space after each colon")
    seen = set()
    for name, value in node.value:
        with _at(name):
            key = place_key(_text(name, is_key=True))
            if key in seen:
                raise SettingError(f"{key} is given twice")
        seen.add(key)
        yield key, value


def _read_row(node: yaml.Node) -> Rule:
    if isinstance(node, yaml.ScalarNode):
        with _at(node):
            return Rule(speed_limit=_read_speed(_text(node)))
    cells: dict[str, Any] = {}
    for key, value in _entries(node, "speed_limit: 30%"):
        column = re.sub("[ -]", "_", key)
        with _at(value):
            if column not in _COLUMNS:
                raise SettingError(f"a place takes {', '.join(_COLUMNS)} (with a space after the colon), not {key!r}")
            if column in cells:
                raise SettingError(f"{column} is given twice")
            cells[column] = _read_plugin(_text(value)) if column in _PLUGINS else _read_speed(_text(value))
    return Rule(**cells)


def _read_speed(text: str) -> float:
    if not (match := _PERCENTAGE.fullmatch(text)):
        raise SettingError(f"{text!r} is no speed limit; give a percentage of the top speed, such as 30%")
    percent = float(match[1].replace(",", "."))
    if percent == 0:
        raise SettingError("to Nav2 a speed limit of 0 means no limit; write 1% to crawl, or 100% for full speed")
    if percent > 100:
        raise SettingError(f"a speed limit of {text} is above the top speed, which is 100%")
    if percent < _LEAST_BARE_NUMBER and not match[2]:
        raise SettingError(f"a speed limit is a percentage, not a fraction or m/s; write {text}% if you mean that")
    return percent


def _read_plugin(text: str) -> str:
    if not _PLUGIN_NAME.fullmatch(text):
        raise SettingError(f"{text!r} is no name from Nav2's controller_plugins or planner_plugins, such as FollowPath")
    return text


def _text(node: yaml.Node, is_key: bool = False) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise SettingError("expected one name or number")
    if not (text := tidy_name(node.value)) or (node.tag == _NULL and not is_key):
        raise SettingError("a value is missing; check the indentation, or leave the entry out")
    return text


def _check(rules: Rules) -> None:
    default, unknown = (rules.rows.get(key, Rule()) for key in (DEFAULT, UNKNOWN))
    for column in _PLUGINS:
        names = sorted({name for row in rules.rows.values() if (name := getattr(row, column))})
        if names and not getattr(default, column):
            raise SettingError(f"Nav2 keeps a {column} until it is told another, so `{DEFAULT}` must name one too")
        if len({name.lower() for name in names}) < len(names):
            raise SettingError(f"Nav2 minds letter case, and two {column}s differ in nothing else: {', '.join(names)}")
    if unknown.speed_limit not in (None, rules.cautious_speed):
        raise SettingError(
            f"`{UNKNOWN}` may be any place, so its speed limit cannot be above the lowest, {rules.cautious_speed:g}%"
        )


@contextmanager
def _at(node: yaml.Node | None) -> Iterator[None]:
    """Give an error the node's line."""
    try:
        yield
    except SettingError as error:
        raise SettingError(f"line {node.start_mark.line + 1 if node else 1}: {error}") from None
