"""Stores small models that later releases must go on reading: python test/support/store_model.py NEW_FOLDER"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from scene_place_recognition import Recognizer
from scene_place_recognition.recognition.filters.evidence import Evidence
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import build_model

STORED_PRESETS = ("default", "paper", "hmax")
FRAMES = 20
_ROOMS = ("kitchen", "office")


def stored_frames(folder):
    return np.split(cv2.imread(str(folder / "frames.png")), FRAMES)


def behaviour(model, frames):
    """What a model makes of its training frames, cropped and dimmed so that they are new to it, in colour and grey."""
    altered = [frame[2:, 4:] - frame[2:, 4:] // 8 for frame in frames]
    altered += [cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) for frame in altered]
    recognizer = Recognizer.load(model)
    answers = [recognizer.update(frame, 1 + 0.6 * number) for number, frame in enumerate(altered)]
    kernels = [Evidence(recognizer.look(frame), recognizer.model.kernels).log_kernels for frame in altered[3::10]]
    return {
        "place": [answer.place for answer in answers],
        "best": [answer.best for answer in answers],
        "log_kernels": np.array(kernels, float).round(2).tolist(),
    }


def store(folder):
    from scene_place_recognition.simulation.bags import write_bag

    tour = drive(Building(0), rooms=_ROOMS)
    rows = np.concatenate([np.flatnonzero(np.array(tour.places) == room)[10::3][: FRAMES // 2] for room in _ROOMS])
    frames = [tour.frame(row, (80, 60)) & 0xF8 for row in rows]  # fewer levels make a smaller file
    tour = replace(tour, times_s=0.6 * np.arange(FRAMES), poses=tour.poses[rows], places=[tour.places[r] for r in rows])
    folder.mkdir()
    cv2.imwrite(str(folder / "frames.png"), np.concatenate(frames), [cv2.IMWRITE_PNG_COMPRESSION, 9])
    with tempfile.TemporaryDirectory() as scratch:
        bag = write_bag(Path(scratch, "drive"), tour, frames=frames)
        for preset in STORED_PRESETS:
            model = folder / f"{preset}.npz"
            build_model([str(bag)], model, replace(PRESETS[preset], dimensions=6))
            model.with_suffix(".json").write_text(json.dumps(behaviour(model, frames)) + "\n")


if __name__ == "__main__":
    store(Path(sys.argv[1]))
