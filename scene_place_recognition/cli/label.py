"""`places label`."""

from pathlib import Path

import click

from ..outputs import check_output
from .drive_options import topic_option
from .options import PATH, progress_bar


@click.command()
@click.argument("recording", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="PAGE.html", help="The page to write.")
@click.option("--labels", type=PATH, metavar="FILE", help="Start from these rows of start,end,place.")
@topic_option
def label(recording: Path, output: Path, labels: Path | None, topic: str | None) -> None:
    """Make a page on which to label a recording by eye.

    The page is one file, with pictures from the drive. It saves a labels file for `places train --labels`.
    """
    from ..pages.labelling import write_labelling_page
    from ..recordings import open_recording
    from ..recordings.labels.timetable import read_timetable
    from ..recordings.pairing import has_labels

    check_output(output, [recording, labels])
    opened = open_recording(recording, topic)
    known = opened.labels if has_labels(opened) else None
    if labels:
        known = read_timetable(labels, str(recording), opened.start_s, opened.duration_s)
    count = write_labelling_page(output, opened, known, progress_bar)
    click.echo(f"Wrote {output}. Open it in a browser, name its stretches ({count:,}) and save the labels.")
