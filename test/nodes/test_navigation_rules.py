import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scene_place_recognition.errors import SettingError
from scene_place_recognition.nodes.navigation.rules import Rule, Rules
from scene_place_recognition.nodes.navigation.rules_file import MAX_FILE_BYTES, read_rules


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "rules.yaml").write_bytes(text.encode(encoding))
        return read_rules(tmp_path / "rules.yaml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "kitchen: 12.5",
        "Kitchen : 12.5 %   # slow",
        "'kitchen': '12.5%'",
        "kitchen: 12,5%",
        "kitchen： １２.５％",
        "kitchen:\u00a012.5",
        "kitchen: {speed_limit: 12.5%}",
        "---\r\nKITCHEN:\r\n    Speed Limit: 12.5\r\n",
        "\ufeffkitchen:\n  speed-limit: 012.50\n",
    ],
)
def test_a_row_as_people_type_it(read, text):
    assert read(text).rows == {"kitchen": Rule(12.5)}


def test_names_that_yaml_would_take_for_something_else(read):
    rules = read("no: 10\n007: 20\n1.10: 30\nnull: 35\nKüche: &slow {speed_limit: 40}\nroom  b: *slow\n")
    places = ["No", "007", "1.10", "Null", "Ku\u0308che", "Room B"]
    assert [rules.rule_at(place).speed_limit for place in places] == [10, 20, 30, 35, 40, 40]
    assert rules.strays(places) == [] and rules.strays(places[1:]) == ["no"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: expected entries such as"),
        ("kitchen:30", "with a space after each colon"),
        ("- kitchen: 30", "line 1: expected entries such as"),
        ("hall: 50\nkitchen: 0%", "line 2: to Nav2 a speed limit of 0 means no limit"),
        ("kitchen: 0.5", "not a fraction or m/s; write 0.5%"),
        ("kitchen: 1", "not a fraction or m/s; write 1%"),
        ("kitchen: 0.5 m/s", "'0.5 m/s' is no speed limit"),
        ("kitchen: -30", "'-30' is no speed limit"),
        ("kitchen: .nan", "'.nan' is no speed limit"),
        ("kitchen: 120%", "above the top speed"),
        ("kitchen:\nspeed_limit: 30", "line 1: a value is missing; check the indentation"),
        ("default: {controller: null}", "a value is missing"),
        ("kitchen: 30\nhall: 50\nKitchen: 90", "line 3: kitchen is given twice"),
        ("kitchen: {speed_limit: 30, speed limit: 90}", "speed_limit is given twice"),
        ("kitchen:\n  speed: 30", "line 2: a place takes speed_limit, controller, planner"),
        ("kitchen: {speed_limit: 12,5}", "not '5'"),
        ("kitchen: {speed_limit: [30]}", "expected one name or number"),
        ("default: {controller: “Careful”}", "is no name from Nav2's controller_plugins"),
        ("default: {planner: Straight.}", "is no name from Nav2's"),
        ("default: {planner: Straight}\nlab: {planner: straight}", "Nav2 minds letter case"),
        ("kitchen: {planner: Straight}", "`default` must name one too"),
        ("kitchen: 30\nunknown: 50", "cannot be above the lowest, 30%"),
        ("kitchen:\n\tspeed_limit: 30", "line 2: this is not valid YAML"),
        pytest.param("- " * 2000, "nested too deeply", id="deep"),
        pytest.param("#" * (MAX_FILE_BYTES + 1), "past the limit of 1 MB", id="large"),
    ],
)
def test_a_bad_table_is_refused_with_file_and_cause(read, text, message):
    with pytest.raises(SettingError, match=rf"rules\.yaml: .*{re.escape(message)}"):
        read(text)


def test_a_file_that_is_missing_or_not_text(read, tmp_path):
    with pytest.raises(SettingError, match="nowhere.yaml: cannot be read: No such file"):
        read_rules(tmp_path / "nowhere.yaml")
    with pytest.raises(SettingError, match="not UTF-8"):
        read("Küche: 30", "latin-1")


def test_what_a_row_leaves_out(read):
    rules = read("default: {controller: A}\nhall: 90\nlab: {controller: B}\nunknown: {speed_limit: 2%, controller: C}")
    expected = {"hall": Rule(90, "A"), "lab": Rule(2, "B"), "attic": Rule(2, "A"), "unknown": Rule(2, "C")}
    assert {place: rules.rule_at(place) for place in expected} == expected
    assert read("default: {planner: A}").rule_at("unknown") == Rule(planner="A")


PLACES = st.sampled_from(["default", "hall", "lab", "attic"])


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.dictionaries(PLACES, st.floats(1, 100), min_size=1), PLACES, st.booleans())
def test_every_place_has_a_limit_and_unknown_the_lowest(speeds, place, trust_default):
    rules, lowest = Rules({name: Rule(speed) for name, speed in speeds.items()}), min(speeds.values())
    assert rules.rule_at("unknown", trust_default).speed_limit == lowest
    otherwise = speeds.get("default", lowest) if trust_default else lowest
    assert rules.rule_at(place, trust_default).speed_limit == speeds.get(place, otherwise)
