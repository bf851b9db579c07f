"""`places landmarks`."""

import json
from pathlib import Path

import click

from ..outputs import check_output
from .drive_options import topic_option
from .options import PATH, progress_bar

_LISTED_VIEWS = 5


@click.command()
@click.argument("recording", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="REPORT.html", help="Also write a report, as one HTML file.")
@topic_option
@click.option("--json", "as_json", is_flag=True, help="Print every view as JSON, the most distinctive first.")
@click.option("--pictures/--no-pictures", default=True, help="Whether the report shows camera frames. It does.")
def landmarks(recording: Path, output: Path | None, topic: str | None, as_json: bool, pictures: bool) -> None:
    """Rank a recording's views from distinctive to generic.

    A distinctive view resembles only one stretch of the drive. No labels or model are needed.
    """
    from ..evaluation.landmarks import find_landmarks
    from ..pages.rendering import clock
    from ..recordings import open_recording

    if output:
        check_output(output, [recording])
    opened = open_recording(recording, topic)
    found = find_landmarks(opened, progress_bar)
    times_s, entropy_bits, spread = found.times_s.tolist(), found.entropy_bits.tolist(), found.spread.tolist()
    if as_json:
        views = [
            {"time": round(time_s, 3), "entropy_bits": round(bits, 3), "spread": round(100 * share, 2)}
            for bits, time_s, share in sorted(zip(entropy_bits, times_s, spread, strict=True))
        ]
        click.echo(json.dumps({"views": views}, indent=2))
    else:
        click.echo(f"{len(times_s):,} views ranked")
        for title, chosen in zip(("Most distinctive", "Most generic"), found.extremes(), strict=True):
            click.echo(f"\n{title}:")
            for view in chosen[:_LISTED_VIEWS]:
                facts = f"{entropy_bits[view]:.1f} bits   like {spread[view]:.1%} of the drive"
                click.echo(f"  {clock(times_s[view]):>9}   {facts}")
    if output:
        from ..pages.landmarks import write_landmarks

        write_landmarks(output, opened, found, pictures)
        click.echo(f"Wrote {output}", err=as_json)
