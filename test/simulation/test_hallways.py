import numpy as np
import pytest

from scene_place_recognition.simulation.hallways import DEPTHS, SIDE, STIMULI, Walk


def pixels_covered(stimulus, bump):
    """By one bump, at each depth."""
    walk = Walk(stimulus.walk)
    return (walk.render(np.array([bump])) != walk.render(np.empty((0, 3)))).sum(axis=(1, 2))


def test_a_bump_grows_with_the_square_of_its_nearness():
    covered = pixels_covered(STIMULI["main"], (1, 0, 6))
    assert len(covered) == DEPTHS
    assert covered[-1] / covered[0] == pytest.approx(4, rel=0.2)


def test_a_bump_on_the_right_wall_is_drawn_on_the_right():
    walk = Walk(3)
    changed = walk.render(np.array([(1, 0.3, 6)])) != walk.render(np.empty((0, 3)))
    assert changed[..., SIDE // 2 :].any()
    assert not changed[..., : SIDE // 2].any()


@pytest.mark.parametrize(("name", "least", "most"), [("main", 1, 1), ("harder", 0.2, 0.5)])
def test_the_share_of_bumps_still_in_view_at_the_end(name, least, most):
    stimulus, rng = STIMULI[name], np.random.default_rng(0)
    bumps = np.concatenate([stimulus.scatter(rng) for _ in range(4)])
    assert least <= np.mean([pixels_covered(stimulus, bump)[-1] > 0 for bump in bumps]) <= most
