"""What each stage of the default earns: a model of TRAINING is scored on the TESTS with one stage off at a time."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import click
from stress import read_walks
from stresses import Score, grey

from scene_place_recognition.recordings import open_drives
from scene_place_recognition.settings import Settings
from scene_place_recognition.training.collecting import collect_views
from scene_place_recognition.training.fitting import fit

# The settings that differ from the default's, and the constants.
STAGES = {
    "nothing": ({}, {}),
    "colour": ({"descriptors": ("gist", "tone")}, {}),
    "tone": ({"descriptors": ("gist", "colour")}, {}),
    "slow features (plain PCA)": ({}, {"training.projections._RIDGE": 1e4}),
    "turns": ({}, {"training.projections.TURNS": (0,)}),
    "the penalty on generic views": ({}, {"training.calibration._GENERIC_PENALTY": 0}),
    "following the route": ({}, {"recognition.filters.route._BE_CARRIED": 1e6}),
    "the decoy": ({}, {"recognition.filters.chance._PER_DECOY": 0}),
    "the use of views": ({}, {"recognition.filters.chance._PER_LOG_USE": 0}),
    "familiarity": ({}, {"recognition.filters.familiarity.Familiarity.update": lambda *_: 1.0}),
}


@click.command(help=__doc__)
@click.argument("training")
@click.argument("tests", nargs=-1, required=True)
@click.option("--stranger", "strangers", multiple=True, required=True, help="A labelled drive of another building.")
def main(training, tests, strangers):
    table = collect_views(open_drives([training])[0], Settings(), {}, None)
    walks, strangers = list(read_walks(tests)), list(read_walks(strangers))
    in_grey = [walk.altered(grey) for walk in walks]
    click.echo(
        "| without | accuracy | labelled | precision | accuracy in grey | labelled elsewhere |\n" + "|---" * 6 + "|"
    )
    for stage, (settings, constants) in STAGES.items():
        with ExitStack() as patches:
            for name, value in constants.items():
                patches.enter_context(patch(f"scene_place_recognition.{name}", value))
            model = fit(table, replace(table.settings, **settings))
            score, greyed, abroad = (Score.of(model, *some) for some in (walks, in_grey, strangers))
        shares = score.accuracy, score.labelled, score.precision, greyed.accuracy, abroad.labelled
        click.echo(f"| {stage} | " + " | ".join(f"{100 * share:.1f}" for share in shares) + " |")


if __name__ == "__main__":
    main()
