"""`places evaluate`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ..errors import OutputError
from ..outputs import check_output
from .drive_options import drive_options
from .options import PATH, progress_bar, setting_options

_LISTED_CONFUSIONS = 3
_COLUMNS = ("accuracy", "labelled", "precision", "at_95", "at_99")


@click.command()
@click.argument("model", type=PATH)
@drive_options
@click.option("-o", "--output", type=PATH, metavar="REPORT.html", help="Also write a report, as one HTML file.")
@click.option("--timeline", type=PATH, metavar="FILE.png", help="Also write the timeline, as a picture.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--pictures/--no-pictures", default=True, help="Whether the report shows camera frames. It does.")
@click.option(
    "--training",
    type=PATH,
    multiple=True,
    metavar="RECORDING",
    help="A recording that the model was trained on, to show the views that mistakes matched. May be repeated.",
)
@click.option("--sweep", is_flag=True, help="Also try other numbers of views (N), dimensions (D) and windows (T).")
@click.option("--components", is_flag=True, help="Add the principal components to the report.")
@setting_options("threshold", "window")
def evaluate(
    model: Path,
    recordings: tuple[str, ...],
    labels: tuple[Path, ...],
    topic: str | None,
    output: Path | None,
    timeline: Path | None,
    as_json: bool,
    pictures: bool,
    training: tuple[Path, ...],
    sweep: bool,
    components: bool,
    threshold: float | None,
    window: int | None,
) -> None:
    """Score a model on labelled recordings that it was not trained on.

    An answer is right if the camera was in that place within one second of the frame.
    """
    from ..evaluation.components import Components
    from ..evaluation.run import evaluate_model, open_training
    from ..evaluation.summary import summarise
    from ..evaluation.sweep import sweep_settings
    from ..recognition.model_file import load_table
    from ..recognition.recognizer import Recognizer
    from ..recordings import open_drives

    if (components or training) and not output:
        raise click.UsageError("--components and --training add to the report; give -o REPORT.html too")
    recognizer = Recognizer.load(model, threshold, window)
    drives = open_drives(recordings, labels, topic)
    _check_outputs(output, timeline, [model, *labels, *training, *(drive.recording.path for drive in drives)])
    sources = open_training(recognizer.model, training, topic)
    basis = Components.of(load_table(model)) if components else None

    evaluation = evaluate_model(recognizer, drives, progress_bar)
    trials = sweep_settings(evaluation, load_table(model), progress_bar) if sweep else None
    summary = summarise(evaluation, trials)
    click.echo(json.dumps(summary, indent=2) if as_json else "\n".join(_lines(summary)))

    if timeline:
        from ..pages.timeline import write_timeline

        write_timeline(timeline, evaluation.trace, evaluation.threshold)
        click.echo(f"Wrote {timeline}", err=as_json)
    if output:
        from ..pages.cards import choose_cards
        from ..pages.report import write_report

        write_report(output, model.name, evaluation, choose_cards(evaluation, sources, pictures), trials, basis)
        click.echo(f"Wrote {output}", err=as_json)


def _check_outputs(report: Path | None, timeline: Path | None, inputs: list[Path]) -> None:
    for output in filter(None, (report, timeline)):
        check_output(output, inputs)
    if report and timeline and report.resolve() == timeline.resolve():
        raise OutputError(f"{report}: the report and the timeline need a file each")


def _lines(summary: dict[str, Any]) -> Iterator[str]:
    from ..evaluation.summary import figure_text, meanings
    from ..evaluation.sweep import SYMBOLS

    yield f"{summary['scored_frames']:,} frames scored, at threshold {summary['threshold']:g}\n"
    for name, meaning in meanings(summary).items():
        yield f"  {name:<12}{figure_text(name, summary[name]):>7}   {meaning}"
    if len(summary["recordings"]) > 1:
        yield from _table([(row["name"], row) for row in summary["recordings"]])
    if "sweep" in summary:
        yield from _table([(f"{SYMBOLS[row['setting']]} = {row['value']}", row) for row in summary["sweep"]])
    if summary["confusions"]:
        yield "\nCommonest wrong names:"
    for pair in summary["confusions"][:_LISTED_CONFUSIONS]:
        yield f"  {pair['frames']:>6,} × {pair['answer']}, when in {pair['truth']}"
    for paragraph in (summary["advice"], *(f"Note: {warning}" for warning in summary["warnings"])):
        yield "\n" + textwrap.fill(paragraph, 100)


def _table(rows: list[tuple[str, dict[str, Any]]]) -> Iterator[str]:
    from ..evaluation.summary import figure_text

    yield "\n" + "".join(f"{column:>11}" for column in _COLUMNS)
    for title, row in rows:
        yield "".join(f"{figure_text(column, row[column]):>11}" for column in _COLUMNS) + f"   {title}"
