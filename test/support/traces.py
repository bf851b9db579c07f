"""For the tests of evaluation: traces written as strings, awkward place names, and the `places` command."""

import numpy as np
from click.testing import CliRunner

from scene_place_recognition.cli.main import main
from scene_place_recognition.evaluation.trace import PlaceNumbers, Trace

NAMES = {"corridor": "会议室", "kitchen": "<b>&amp;", "office": "$x$", "lab": "_a", "library": "</script>'\""}


def trace_of_names(places, times_s, truth, best, named, confidence):
    """The trace of one drive. `places` are the model's."""
    numbers = PlaceNumbers(places)
    columns = (
        np.array(times_s, float),
        numbers.of(truth),
        numbers.of(best),
        np.array(named),
        np.array(confidence, float),
    )
    return Trace(tuple(numbers.names), len(places), ("",), np.zeros(len(truth), np.int32), *columns)


def trace_of(truth, answers, places="abc", step_s=2.0):
    """One letter a frame. In `truth`, a dot has no label. In `answers`, only capitals are named."""
    named = [letter.isupper() for letter in answers]
    return trace_of_names(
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
