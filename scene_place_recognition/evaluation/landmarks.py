"""From an unlabelled recording to its ranked views."""

from ..errors import RecordingError
from ..progress import Progress
from ..recognition.landmarks import FEWEST_FRAMES, Landmarks, frames_to_rank, rank_views
from ..recordings import Recording
from ..settings import Settings
from ..training.describing import describe_recording
from ..training.embedding import embed


def find_landmarks(recording: Recording, progress: Progress | None = None) -> Landmarks:
    times_s, blocks = describe_recording(recording, Settings(), progress)
    if len(times_s) >= FEWEST_FRAMES:
        vectors = embed(times_s, blocks)
        kept = frames_to_rank(times_s, vectors)
        if len(kept) >= FEWEST_FRAMES:
            return rank_views(times_s[kept], vectors[kept])
    raise RecordingError(
        f"{recording.path}: too short, blank or still to rank; it takes at least {FEWEST_FRAMES} different views"
    )
