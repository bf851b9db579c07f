"""Walks and models that are made on first use, and kept for the whole run."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

from scene_place_recognition import Recognizer
from scene_place_recognition.metrics import is_right
from scene_place_recognition.recognition.model_file import load_table
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import Tour, drive
from scene_place_recognition.training.build import build_model

ROOMS = ("kitchen", "office")


@dataclass(frozen=True)
class Walk:
    tour: Tour
    frames: list
    folder: Path
    labels: Path

    def inside(self, place):
        return [frame for frame, truth in zip(self.frames, self.tour.places, strict=True) if truth == place]

    def answers(self, model):
        recognizer = Recognizer.load(model)
        return [recognizer.update(frame, time_s) for frame, time_s in zip(self.frames, self.tour.times_s, strict=True)]

    def accuracy(self, model):
        best = np.array([answer.best for answer in self.answers(model)])
        return is_right(self.tour.times_s, np.array(self.tour.places), best).mean()


def write_pictures(folder, frames):
    folder.mkdir()
    for number, frame in enumerate(frames):
        cv2.imwrite(str(folder / f"{number}.bmp"), frame)
    return folder


def write_walk(folder, tour):
    frames, rows, start = list(tour.frames()), ["start,end,place"], 0
    for place, visit in groupby(tour.places):
        end = start + len(list(visit))
        rows.append(f"{max(start - 0.5, 0) / 5},{(end - 0.5) / 5},{place}")
        start = end
    folder.with_suffix(".csv").write_text("\n".join(rows))
    return Walk(tour, frames, write_pictures(folder, frames), folder.with_suffix(".csv"))


def train(output, *walks, **settings):
    """Returns the advice."""
    return build_model([str(walk.folder) for walk in walks], output, Settings(**settings), [w.labels for w in walks])


class Walks:
    def __init__(self, folder):
        self._folder, self._building = folder, Building(0)

    def _walk(self, name, seed, rooms=ROOMS):
        return write_walk(self._folder / name, drive(self._building, seed, rooms=rooms))

    monday = cached_property(lambda self: self._walk("monday", 0))
    tuesday = cached_property(lambda self: self._walk("tuesday", 1))
    wednesday = cached_property(lambda self: self._walk("wednesday", 2))
    annex = cached_property(lambda self: self._walk("annex", 3, ["library"]))

    @cached_property
    def model(self):
        """The file that `monday` gives."""
        train(self._folder / "monday.npz", self.monday)
        return self._folder / "monday.npz"

    @cached_property
    def table(self):
        return load_table(self.model)
