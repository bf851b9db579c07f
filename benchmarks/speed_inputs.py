"""The recordings and models that speed.py times."""

from itertools import islice, permutations, product

import cv2
import numpy as np

from scene_place_recognition.images import preview
from scene_place_recognition.recordings import open_drives
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import Tour, drive
from scene_place_recognition.training.build import build_model

STEP_S = 0.2


class Inputs:
    def __init__(self, folder, training, test):
        self.folder = folder
        self.training = training or write_bag(folder / "training", drive(Building(), seed=0), jpeg=True)
        self.test = test or write_bag(folder / "test", drive(Building(), seed=1), jpeg=True)

    def model(self, preset):
        path = self.folder / f"{preset}.npz"
        if not path.exists():
            build_model([str(self.training)], path, PRESETS[preset])
        return path

    def long_drive(self, frames, places, size=None):
        """A bag of that many JPEG frames and places: the training drive over and over, each time in a new disguise."""
        pictures = read_frames(self.training, frames)
        disguises = product((1, 0.8, 0.65), range(8), (1, -1), (1, -1), permutations(range(3)))
        shuffled = np.random.default_rng(0).permutation(np.array(list(disguises), object))
        disguised = (_disguise(picture, size, *disguise) for disguise in shuffled for picture in pictures)
        names = tuple(f"place {row * places // frames}" for row in range(frames))
        tour = Tour(Building(), 0, STEP_S * np.arange(frames), np.zeros((frames, 3)), names, np.ones(frames))
        path = self.folder / f"drive_{frames}_{places}"
        return write_bag(path, tour, frames=disguised, jpeg=True, poses=False, with_map=False)


def read_frames(path, most):
    (recording,) = (one.recording for one in open_drives([str(path)]))
    return [preview(frame.picture, min(recording.camera.width, 320)) for frame in islice(recording.frames(), most)]


def _disguise(picture, size, zoom, eighths, down, across, channels):
    height, width = picture.shape[:2]
    picture = np.roll(picture[: round(zoom * height)], eighths * width // 8, axis=1)[::down, ::across, channels]
    return cv2.resize(picture, size or (width, height))
