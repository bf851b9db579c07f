"""For the tests of evaluation: traces written as strings, awkward place names, and the `places` command."""

from click.testing import CliRunner

from scene_place_recognition.cli.main import main
from scene_place_recognition.evaluation.trace import Trace

NAMES = {"corridor": "会议室", "kitchen": "<b>&amp;", "office": "$x$", "lab": "_a", "library": "</script>'\""}


def trace_of(truth, answers, places="abc", step_s=2.0):
    """One letter a frame. In `truth`, a dot has no label. In `answers`, only capitals are named."""
    named = [letter.isupper() for letter in answers]
    return Trace.from_names(
        places,
        [step_s * frame for frame in range(len(truth))],
        [None if letter == "." else letter for letter in truth],
        list(answers.lower()),
        named,
        [0.9 if sure else 0.4 for sure in named],
    )


def places(*arguments):
    """Run the `places` command. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
