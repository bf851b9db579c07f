import json

import pytest
from click.testing import CliRunner

from scene_place_recognition.cli.main import main


def hallways(*options):
    return CliRunner().invoke(main, ["hallways", "--templates", "5", "--hallways", "5", *map(str, options)])


def test_the_json_and_the_table_agree_for_one_seed():
    figures = json.loads(hallways("--json", "--seed", 3).output)
    for outcome in (figures, figures["harder"]):
        assert {name: list(curve) for name, curve in outcome["auc"].items()} == dict.fromkeys(
            "ABC", [str(difference) for difference in range(1, 31)]
        )
    row = next(line.split() for line in hallways("--seed", 3).output.splitlines() if line.startswith("  C "))
    assert list(map(float, row[1:])) == pytest.approx([figures["auc"]["C"][key] for key in ("2", "15", "30")], abs=6e-4)


def test_an_impossible_output_is_refused(tmp_path):
    result = hallways("-o", tmp_path / "absent" / "report.html")
    assert result.exit_code == 1
    assert "does not exist" in result.output
