"""How well the hints of `places label` agree with a recording's own labels, which the hints never see."""

from pathlib import Path

import click
import numpy as np

from scene_place_recognition.recordings import open_drives
from scene_place_recognition.training.cuts import find_returns, propose_cuts
from scene_place_recognition.training.describing import survey_recording
from scene_place_recognition.training.embedding import embed

NEAR_S = 2.0


@click.command(help=__doc__)
@click.argument("recording")
@click.option("--labels", type=Path, multiple=True)
def main(recording: str, labels: tuple[Path, ...]) -> None:
    (drive,) = open_drives([recording], labels)
    times_s, blocks = survey_recording(drive.recording)
    vectors, places = embed(times_s, blocks), np.array(drive.places_at(times_s), str)
    borders_s, cuts_s = times_s[1:][places[1:] != places[:-1]], propose_cuts(times_s, blocks["gist"])
    even_s = np.linspace(times_s[0], times_s[-1], len(cuts_s) + 2)[1:-1]
    for title, tried_s in (("proposed", cuts_s), ("evenly spaced", even_s)):
        found = (np.abs(borders_s[:, None] - tried_s) <= NEAR_S + 1e-6).any(axis=1).sum()
        click.echo(f"{len(tried_s)} {title} cuts find {found} of {len(borders_s)} borders within {NEAR_S:g} s")
    later, earlier = np.searchsorted(times_s, find_returns(times_s, vectors)).T
    right = (places[later] == places[earlier]).sum()
    click.echo(f"{len(later)} of {len(times_s)} frames are taken for returns, {right} of them to the right place")


if __name__ == "__main__":
    main()
