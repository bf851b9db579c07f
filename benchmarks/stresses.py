"""Ways to make a labelled walk harder, and what a model then says. stress.py and the tests both use them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scene_place_recognition import UNKNOWN, Recognizer
from scene_place_recognition.descriptors import Describer
from scene_place_recognition.images import thumbnail
from scene_place_recognition.metrics import Reliability, is_right
from scene_place_recognition.recognition.views import Views
from scene_place_recognition.training.editing import remove
from scene_place_recognition.training.fitting import fit

STEP_S = 0.2
LEAD_S = 8  # of ordinary driving before something happens


@dataclass(frozen=True)
class Walk:
    frames: list
    times_s: np.ndarray
    places: np.ndarray

    @classmethod
    def of(cls, tour, **camera):
        return cls(list(tour.frames(**camera)), tour.times_s, np.array(tour.places))

    def __getitem__(self, rows):
        return Walk(self.frames[rows], self.times_s[rows], self.places[rows])

    def altered(self, alter):
        rng = np.random.default_rng(0)
        return replace(self, frames=[alter(*moment, rng) for moment in zip(self.frames, self.times_s, strict=True)])

    def at_rate(self, fps):
        """Frames are dropped, or repeated with fresh noise."""
        times_s = np.arange(self.times_s[0], self.times_s[-1], 1 / fps)
        rows = self.times_s.searchsorted(times_s + 1e-6) - 1
        return Walk([self.frames[row] for row in rows], times_s, self.places[rows]).altered(noisy)

    def moments(self, count):
        """Rows spread over the walk, each with the driving that leads up to it and as much after it."""
        lead = self.times_s.searchsorted(self.times_s[0] + LEAD_S)
        for row in np.linspace(lead, len(self.frames) - lead, count).astype(int):
            yield self[row - lead : row], self[row : row + lead]


def noisy(frame, time_s, rng):
    return cv2.addWeighted(frame, 1, rng.integers(0, 7, frame.shape, np.uint8), 1, -3)


def shaken(frame, time_s, rng):
    """By 0.4% of its width, as a fan or an idling motor does."""
    shift = np.column_stack([np.eye(2), rng.normal(0, 0.004 * frame.shape[1], 2)])
    return noisy(cv2.warpAffine(frame, shift, frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT), time_s, rng)


def dim_and_warm(frame, time_s, rng):
    return noisy(np.uint8((frame / np.float32(255)) ** 1.25 * np.float32([90, 125, 165])), time_s, rng)


def grey(frame, time_s, rng):
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)


def half_resolution(frame, time_s, rng):
    return cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def square_crop(frame, time_s, rng):
    height, width = frame.shape[:2]
    return frame[:, (width - height) // 2 : (width + height) // 2]


def person(frame, time_s, rng):
    """Someone walks ahead of the robot, from side to side, and covers a quarter of the picture."""
    frame, size = frame.copy(), np.array(frame.shape[1::-1])
    middle = 0.5 + 0.34 * np.sin(time_s / 3)
    for half_width, top, bottom, colour in (
        (0.07, 0.02, 0.2, (130, 160, 210)),
        (0.16, 0.2, 0.62, (120, 60, 40)),
        (0.12, 0.62, 1, (45, 40, 40)),
    ):
        corners = np.array([(middle - half_width, top), (middle + half_width, bottom)]) * size
        cv2.rectangle(frame, *(tuple(map(int, corner)) for corner in corners), colour, -1)
    return frame


def black(frame, time_s, rng):
    return noisy(np.full_like(frame, 3), time_s, rng)


def white(frame, time_s, rng):
    return np.full_like(frame, 255)


def finger(frame, time_s, rng):
    """A red glow that is brighter to one side, and too uneven to count as blank."""
    glow = np.linspace(0.3, 1, frame.shape[1])[:, None] * (40, 50, 190)
    return noisy(np.uint8(glow + np.zeros(frame.shape)), time_s, rng)


def answers(recognizer, walk):
    return [recognizer.update(*moment) for moment in zip(walk.frames, walk.times_s, strict=True)]


@dataclass(frozen=True)
class Score:
    """One entry for each frame."""

    right: np.ndarray
    named: np.ndarray
    confidence: np.ndarray

    @classmethod
    def of(cls, model, *walks):
        columns = []
        for walk in walks:
            said = answers(Recognizer(model), walk)
            right = is_right(walk.times_s, walk.places, np.array([answer.best for answer in said]))
            columns.append((right, [answer.place != UNKNOWN for answer in said], [a.confidence for a in said]))
        return cls(*map(np.concatenate, zip(*columns, strict=True)))

    accuracy = property(lambda self: self.right.mean())
    labelled = property(lambda self: self.named.mean())
    precision = property(lambda self: 1 - (self.named & ~self.right).sum() / max(self.named.sum(), 1))
    miscal = property(lambda self: Reliability.of(self.right, self.confidence).error)


def seconds_wrong(model, before, after):
    """How long it takes to be right or unknown for a whole second, if `after` follows `before` with no gap."""
    recognizer, since_s = Recognizer(model), after.times_s - after.times_s[0] + STEP_S
    answers(recognizer, before)
    said = np.array([a.place for a in answers(recognizer, replace(after, times_s=before.times_s[-1] + since_s))])
    wrong_s = np.append(0, since_s[(said != UNKNOWN) & ~is_right(after.times_s, after.places, said)])
    return wrong_s[np.argmax(np.diff(wrong_s, append=np.inf) > 1)]


def covered(walk, cover):
    """The walk as a camera sees it through `cover`. Every name is wrong then."""
    return replace(walk.altered(cover), places=np.full(len(walk.frames), ""))


def standing(walk, duration_s):
    """The walk's first frame for that long."""
    count = round(duration_s / STEP_S)
    return Walk(walk.frames[:1] * count, np.arange(count) * STEP_S, walk.places[:1].repeat(count)).altered(shaken)


def confidences_while_staring(model, walk, duration_s):
    return np.array([answer.confidence for answer in answers(Recognizer(model), standing(walk, duration_s))])


def named_when_left_out(table, place, walks):
    """For each frame in the place: whether a model that was not taught it gives a name."""
    model = fit(remove(table, [place]), table.settings)
    return np.concatenate([Score.of(model, walk).named[walk.places == place] for walk in walks])


def with_stop(table, row, frames):
    """The table of one drive, had the robot stood at that view while its camera gave these frames."""
    describe, count = Describer(table.settings, table.learned), len(frames)
    seen = [describe(thumbnail(frame, table.settings.thumbnail_size)) for frame in frames]
    rows = np.insert(np.arange(len(table.views)), row, np.full(count, row))
    views = table.views[rows]
    times_s = views.time_s + STEP_S * np.clip(np.arange(len(rows)) - row, 0, count)
    blocks = {name: np.insert(block, row, [one[name] for one in seen], 0) for name, block in table.blocks.items()}
    return replace(table, views=Views(views.drive, times_s, views.place, views.pose), blocks=blocks)
