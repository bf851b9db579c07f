"""`places hallways`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..outputs import check_output
from .options import PATH, progress_bar

if TYPE_CHECKING:
    from ..evaluation.hallways import Outcome

_SHOWN_DIFFERENCES = (2, 15, 30)


@click.command(context_settings={"show_default": True})
@click.option("-o", "--output", type=PATH, metavar="REPORT.html", help="Also draw the stimuli and the curves.")
@click.option("--json", "as_json", is_flag=True, help="Print every curve as JSON.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Decides where the bumps are.")
@click.option("--templates", type=click.IntRange(5, 500), default=200, help="Familiar hallways, seen at every depth.")
@click.option("--hallways", "new", type=click.IntRange(5, 200), default=100, help="New hallways to test on.")
def hallways(output: Path | None, as_json: bool, seed: int, templates: int, new: int) -> None:
    """Run the hallway experiment of Ko, Leibo and Poggio.

    It tests whether pooling over the perspectives of familiar hallways lets a model know a new hallway again from
    further down it. The hallways are rendered, so it needs no recording.
    """
    from ..evaluation.hallways import run_experiment

    if output:
        check_output(output, [])
    experiment = run_experiment(seed, templates, new, progress_bar)
    if output:
        from ..pages.hallways import write_hallways

        write_hallways(output, experiment)
    if as_json:
        click.echo(json.dumps(experiment.as_json()))
        return
    click.echo(f"Same/different AUC by depth difference: {templates} templates, {new} new hallways, seed {seed}.")
    _print_table("Bumps stay in view", experiment.main)
    _print_table("Bumps leave the view", experiment.harder)


def _print_table(title: str, outcome: "Outcome") -> None:
    click.echo(f"\n{title:<24}" + "".join(f"{difference:>7}" for difference in _SHOWN_DIFFERENCES))
    for name, curve in outcome.all_aucs.items():
        click.echo(f"  {name:<22}" + "".join(f"{curve[difference]:7.3f}" for difference in _SHOWN_DIFFERENCES))
