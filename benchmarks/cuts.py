"""How well the hints of `places label` agree with a recording's own labels, which the hints never see."""

from pathlib import Path

import click
import numpy as np

from scene_place_recognition.recordings import open_drives
from scene_place_recognition.training.cuts import find_returns, propose_cuts
from scene_place_recognition.training.describing import survey_recording
from scene_place_recognition.training.embedding import embed

NEAR_S = 2.0
PHASES = 50


def found(borders_s: np.ndarray, cuts_s: np.ndarray) -> int:
    return int((np.abs(borders_s[:, None] - cuts_s) <= NEAR_S + 1e-6).any(axis=1).sum())


@click.command(help=__doc__)
@click.argument("recording")
@click.option("--labels", type=Path, multiple=True)
def main(recording: str, labels: tuple[Path, ...]) -> None:
    (drive,) = open_drives([recording], labels)
    times_s, blocks = survey_recording(drive.recording)
    vectors, places = embed(times_s, blocks), np.array(drive.places_at(times_s), str)
    borders_s, cuts_s = times_s[1:][places[1:] != places[:-1]], propose_cuts(times_s, blocks["gist"])
    phases = np.linspace(0, 1, PHASES, endpoint=False)[:, None]
    even_s = times_s[0] + (np.arange(len(cuts_s)) + phases) * np.ptp(times_s) / len(cuts_s)
    click.echo(f"{len(cuts_s)} cuts find {found(borders_s, cuts_s)} of {len(borders_s)} borders within {NEAR_S:g} s")
    click.echo(f"As many evenly spaced cuts find {np.mean([found(borders_s, row) for row in even_s]):.0f} on average")
    later, earlier = np.searchsorted(times_s, find_returns(times_s, vectors)).T
    right = (places[later] == places[earlier]).sum()
    click.echo(f"{len(later)} of {len(times_s)} frames are taken for returns, {right} of them to the right place")


if __name__ == "__main__":
    main()
