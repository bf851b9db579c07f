"""The same scene gives the same place, however the camera encodes it."""

import pytest
from support.encodings import RAW, compressed_picture, raw_picture
from support.traces import NAMES

from scene_place_recognition import Recognizer
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

pytest_plugins = ["support.odd_site"]


@pytest.fixture(scope="module")
def visits():
    """Three seconds from the middle of each room, on a drive that the model has not seen."""
    tour, found = drive(Building(), 1, 3.0, ("kitchen", "office", "lab")), {}
    for room in ("kitchen", "lab"):
        inside = [index for index, place in enumerate(tour.places) if place == room]
        found[NAMES[room]] = [tour.frame(index) for index in inside[len(inside) // 2 - 4 :][:9]]
    return found


@pytest.mark.parametrize("encoding", [*RAW, ".jpg", ".png"])
def test_every_encoding_names_the_room(odd_site, visits, encoding):
    for place, frames in visits.items():
        recognizer = Recognizer.load(odd_site.model)
        for index, frame in enumerate(frames):
            picture = raw_picture(frame, encoding, bits=12) if encoding in RAW else compressed_picture(frame, encoding)
            answer = recognizer.update(picture, index / 3)
        assert answer.place == place
