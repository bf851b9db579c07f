from types import SimpleNamespace

import numpy as np

from scene_place_recognition.nodes.debug_image import BAR_LENGTH, MAX_BARS, NAMED, ROW, THRESHOLD, draw_bars


def bars(places, posterior, threshold=0.5):
    answer = SimpleNamespace(place=places[np.argmax(posterior)], posterior=np.array(posterior))
    return draw_bars(answer, places, threshold)


def test_shows_the_likeliest_of_many_places_and_the_threshold():
    posterior = np.full(50, 0.005)
    posterior[40] = 0.75
    panel = bars(tuple(f"room {number}" for number in range(50)), posterior)
    assert len(panel) == (MAX_BARS + 2) * ROW
    last_bar = panel[-ROW]
    named = np.flatnonzero((last_bar == NAMED).all(axis=1))
    assert named[-1] - named[0] + 1 == 0.75 * BAR_LENGTH
    assert np.flatnonzero((last_bar == THRESHOLD).all(axis=1)).tolist() == [named[0] + 0.5 * BAR_LENGTH]


def test_names_that_the_font_lacks_stay_readable():
    assert np.array_equal(bars(("café", "会议室"), [0.9, 0.1]), bars(("cafe", "place 2"), [0.9, 0.1]))
