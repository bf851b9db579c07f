"""The page on which a person labels a drive."""

import hashlib
import math
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..names import MAX_NAME_LENGTH
from ..progress import Progress
from ..recordings import Recording
from ..recordings.labels.spans import Spans
from ..training.cuts import find_returns, propose_cuts
from ..training.describing import survey_recording
from ..training.embedding import embed
from .film import Film
from .rendering import write_page

_FEWEST_FRAMES = 10


def write_labelling_page(
    output: Path, recording: Recording, labels: Spans | None = None, progress: Progress | None = None
) -> int:
    """Write the page, starting from `labels` if there are any. Return the number of stretches on it."""
    film = Film(recording)
    times_s, blocks = survey_recording(film, progress)
    cuts_s, returns_s = np.empty(0), np.empty((0, 2))
    if len(times_s) >= _FEWEST_FRAMES:
        cuts_s, returns_s = propose_cuts(times_s, blocks["gist"]), find_returns(times_s, embed(times_s, blocks))
    stretches = _stretches(cuts_s, labels, recording.duration_s)
    # What the browser has stored for this drive must not show up on another, nor hide labels that were passed in.
    identity = repr((recording.start_s, recording.duration_s, [*film.stills.values()][:20], labels and labels.spans))
    drive = {
        "key": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "fileName": f"{recording.name}_labels.csv",
        "duration": max(math.ceil(recording.duration_s * 1000), 1) / 1000,
        "step": film.step_s,
        "aspect": recording.camera.width / recording.camera.height,
        "stills": film.stills,
        "stretches": stretches,
        "returns": returns_s.round(2).tolist(),
        "framePeriod": float(np.median(np.diff(times_s))) if len(times_s) > 1 else film.step_s,
    }
    write_page(output, "labelling.html", name=recording.name, drive=drive, max_name_length=MAX_NAME_LENGTH)
    return len(stretches)


def _stretches(cuts_s: Array, labels: Spans | None, duration_s: float) -> list[dict[str, float | str]]:
    """Each stretch lasts until the next one starts. Cuts are proposed only where there is no label yet."""
    unlabelled_s = cuts_s[labels.indices_at(cuts_s) < 0] if labels else cuts_s
    spans = labels.spans if labels else []
    names = dict.fromkeys([0.0, *unlabelled_s.tolist(), *(span.end_s for span in spans)], "")
    names |= {span.start_s: span.place for span in spans}
    # Rounding down keeps the frame at a cut on the cut's later side.
    starts = {math.floor(round(start_s * 1000, 3)) / 1000: names[start_s] for start_s in sorted(names)}
    return [{"start": start, "name": name} for start, name in starts.items() if start == 0 or start < duration_s - 1e-3]
