"""What a model of TRAINING says of other labelled drives of its building, as they are and under stress."""

import tempfile
from pathlib import Path

import click
import numpy as np
import stresses
from stresses import Score, Walk

from scene_place_recognition.images import preview
from scene_place_recognition.recognition.model_file import load_model, load_table
from scene_place_recognition.recordings import open_drives
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.training.build import build_model
from scene_place_recognition.training.fitting import fit

MOMENTS = 40
ALTERATIONS = (stresses.dim_and_warm, stresses.grey, stresses.half_resolution, stresses.person, stresses.square_crop)


def read_walks(recordings):
    for drive in open_drives(recordings) if recordings else ():
        frames = list(drive.recording.frames())
        times_s = np.array([frame.time_s for frame in frames])
        pictures = [preview(frame.picture, min(drive.recording.camera.width, 320)) for frame in frames]
        yield Walk(pictures, times_s, np.array([place or "" for place in drive.places_at(times_s)]))


def show(title, model, walks):
    score = Score.of(model, *walks)
    click.echo(
        f"{title:32} accuracy {score.accuracy:6.1%}  labelled {score.labelled:6.1%}  precision {score.precision:.1%}"
    )


def show_events(model, walks):
    moments = [moment for walk in walks for moment in walk.moments(MOMENTS // len(walks))]
    events = {
        cover.__name__: [(before, stresses.covered(after, cover)) for before, after in moments]
        for cover in (stresses.black, stresses.white, stresses.finger)
    }
    elsewhere = moments[len(moments) // 3 :] + moments[: len(moments) // 3]
    events["carried"] = [(before, after) for (before, _), (_, after) in zip(moments, elsewhere, strict=True)]
    for title, pairs in events.items():
        wrong_s = np.array([stresses.seconds_wrong(model, *pair) for pair in pairs])
        click.echo(
            f"{title:32} wrong for at most {wrong_s.max():.1f} s; over 3 s in {sum(wrong_s > 3)} of {len(pairs)}"
        )
    stares = np.array([stresses.confidences_while_staring(model, after, 60) for _, after in moments])
    unsure = stares[stares[:, 0] < model.settings.threshold]
    grew = np.count_nonzero(unsure.max(axis=1) >= model.settings.threshold)
    click.echo(f"{'60 s on an unsure view':32} grew sure in {grew} of {len(unsure)}")


@click.command(help=__doc__)
@click.argument("training")
@click.argument("tests", nargs=-1, required=True)
@click.option("--stranger", "strangers", multiple=True, help="A labelled drive of another building.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="default")
def main(training, tests, strangers, preset):
    with tempfile.TemporaryDirectory() as folder:
        build_model([training], path := Path(folder, "model.npz"), PRESETS[preset])
        model, table = load_model(path), load_table(path)
    (taught,), walks, strangers = read_walks([training]), list(read_walks(tests)), list(read_walks(strangers))
    show("as recorded", model, walks)
    for alter in ALTERATIONS:
        show(alter.__name__.replace("_", " "), model, (walk.altered(alter) for walk in walks))
    for fps in (1, 30):
        show(f"{fps} fps", model, (walk.at_rate(fps) for walk in walks))
    show_events(model, walks)

    row = len(table.views) // 2
    stop = stresses.standing(taught[taught.times_s.searchsorted(table.views.time_s[row]) :], 600)
    stopped = fit(stresses.with_stop(table, row, stop.frames), table.settings)
    show("a 10-minute stop in training", stopped, walks)
    for title, one in (("another building", model), ("the same, with that stop", stopped)) if strangers else ():
        click.echo(f"{title:32} labelled {Score.of(one, *strangers).labelled:.1%}")
    named = np.concatenate([stresses.named_when_left_out(table, place, walks) for place in model.places])
    click.echo(f"{'each place left out in turn':32} labelled {named.mean():.1%} of its frames")


if __name__ == "__main__":
    main()
