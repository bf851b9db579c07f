"""The error of `~/pose` on recordings that have poses of their own, and how often its covariance covers that."""

from pathlib import Path

import click
import numpy as np
from scipy.spatial import cKDTree
from scipy.stats import chi2

from scene_place_recognition import Recognizer
from scene_place_recognition.evaluation.prediction import predict
from scene_place_recognition.recognition.pose import PoseEstimator
from scene_place_recognition.recordings import open_recording

SENT_DEVIATION_M = 0.5  # the navigation node's default max_deviation_m
COLUMNS = "recording | frames | with a pose | in its ellipse | yaw covered | median m | 95th m | worst m | nearest m"


def measure(recognizer, path):
    """A row for each frame with a true pose. The figures of its estimate are NaN if it has none."""
    recording, estimator, rows = open_recording(path), PoseEstimator(recognizer.model), []
    if recording.track is None:
        raise click.ClickException(f"{path}: it has no poses on the map")
    trained = recognizer.model.views.pose[:, :2]
    trained = cKDTree(trained[np.isfinite(trained).all(axis=1)])
    for time_s, answer in predict(recognizer, recording):
        (truth,) = recording.track.poses_at(np.array([time_s]))
        if np.isnan(truth).any():
            continue
        rows.append([np.nan] * 5)
        if estimate := estimator.estimate(answer):
            error, covariance = truth - estimate.pose, estimate.covariance
            rows[-1] = [
                np.linalg.norm(error[:2]),
                error[:2] @ np.linalg.solve(covariance[:2, :2], error[:2]),
                np.angle(np.exp(1j * error[2])) ** 2 / covariance[2, 2],
                np.sqrt(covariance.diagonal()[:2].max()),
                trained.query(truth[:2])[0],
            ]
    return np.array(rows)


def summary(title, rows, max_deviation_m=np.inf):
    """`nearest` is the median distance to the nearest training view: the error of a perfect choice among them."""
    errors_m, position_squares, yaw_squares, _, nearest_m = rows[rows[:, 3] <= max_deviation_m].T
    if not len(errors_m):
        return f"{title} | {len(rows)} | 0%"
    inside, yaw_inside = position_squares <= chi2.ppf(0.95, 2), yaw_squares <= chi2.ppf(0.95, 1)
    shares = len(errors_m) / len(rows), inside.mean(), yaw_inside.mean()
    metres = *np.percentile(errors_m, [50, 95, 100]), np.median(nearest_m)
    return " | ".join([title, str(len(rows)), *(f"{s:.1%}" for s in shares), *(f"{m:.2f}" for m in metres)])


@click.command(help=__doc__)
@click.argument("model", type=Path)
@click.argument("recordings", type=Path, nargs=-1, required=True)
def main(model, recordings):
    recognizer, measured = Recognizer.load(model), []
    click.echo(COLUMNS)
    for path in recordings:
        measured.append(measure(recognizer, path))
        click.echo(summary(path.name, measured[-1]))
    click.echo(summary("all", np.concatenate(measured)))
    click.echo(summary("all, as where_am_i sends them", np.concatenate(measured), SENT_DEVIATION_M))


if __name__ == "__main__":
    main()
