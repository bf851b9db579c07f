"""Recordings -> a model file. `places train` and the builder node are both fronts on `build_model`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import LabelError, ModelError
from ..names import place_key
from ..outputs import check_output
from ..progress import Progress
from ..recognition.model_file import load_table, save_model
from ..recognition.views import MAX_PLACES, MAX_VIEWS, ViewTable
from ..recordings import open_drives, split_argument
from ..settings import Settings
from .advice import Advice
from .collecting import collect_views, learn_descriptors
from .editing import join, remove
from .estimate import estimate_accuracy
from .fitting import fit


def build_model(
    recordings: Sequence[str],
    output: Path,
    settings: Settings,
    labels: Sequence[Path] = (),
    topic: str | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Build a model from labelled recordings, and write it to `output`."""
    check_output(output, [*_paths(recordings), *labels, Path(settings.network)])
    drives = open_drives(recordings, labels, topic)
    source = ", ".join(str(drive.recording.path) for drive in drives)
    _check_places(source, list(drives[0].spellings.values()))
    learned = learn_descriptors(drives, settings, progress)
    table = join([collect_views(drive, settings, learned, progress) for drive in drives])
    return write_model(output, table, settings, source)


def grow_model(
    model: Path,
    recordings: Sequence[str],
    output: Path,
    replaced: Sequence[str] = (),
    labels: Sequence[Path] = (),
    topic: str | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Write `model` with more drives. The views that it has of the places in `replaced` give way to the new ones."""
    check_output(output, [model, *_paths(recordings), *labels])
    old, drives = load_table(model), open_drives(recordings, labels, topic)
    known = set(map(place_key, old.site.places))
    try:
        old = remove(old, replaced)
    except LabelError as error:
        raise LabelError(f"{model}: {error}") from error
    new = [collect_views(drive, old.settings, old.learned, progress) for drive in drives]
    seen = {place_key(place) for table in new for place in table.site.places}
    if missing := [place for place in replaced if place_key(place) not in seen]:
        raise LabelError(f"{', '.join(recordings)}: no new views of {', '.join(missing)} to replace the old ones")
    advice = write_model(output, join([old, *new]), old.settings, str(model))
    return replace(advice, added=tuple(place for place in advice.places if place_key(place) not in known))


def write_model(output: Path, table: ViewTable, settings: Settings, source: str) -> Advice:
    """Fit the table and save it. `source` names where it came from, for error messages."""
    _check_places(source, table.site.places)
    if len(table.views) > MAX_VIEWS:
        raise ModelError(f"{source}: {len(table.views):,} views are past the limit of {MAX_VIEWS:,}")
    model = fit(table, settings)
    advice = Advice.on(model, estimate_accuracy(table, settings))
    save_model(output, model, table)  # last, so that a run that fails has changed nothing
    return advice


def _paths(recordings: Sequence[str]) -> list[Path]:
    return [split_argument(recording)[1] for recording in recordings]


def _check_places(source: str, places: Sequence[str]) -> None:
    if len(places) < 2:
        found = f"only one, {places[0]}" if places else "none"
        raise LabelError(f"{source}: a model needs at least two places, and there is {found}")
    if len(places) > MAX_PLACES:
        raise LabelError(f"{source}: {len(places):,} places are past the limit of {MAX_PLACES:,}")
