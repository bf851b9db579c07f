import numpy as np
import pytest

from scene_place_recognition.evaluation.hallways import run_stimulus
from scene_place_recognition.evaluation.hallways.scoring import auc, score
from scene_place_recognition.simulation.hallways import STIMULI


@pytest.fixture(scope="module")
def outcome():
    """The main stimulus with under half of the command's hallways."""
    return run_stimulus(STIMULI["main"], 100, 30, np.random.default_rng(0))


@pytest.mark.parametrize("seed", range(5))
def test_auc_counts_the_pairs_that_are_in_order(seed):
    rng = np.random.default_rng(seed)
    same, different = rng.integers(2, 9, 20), rng.integers(0, 7, 50)
    assert auc(same, different) == pytest.approx(np.mean([(a > b) + (a == b) / 2 for a in same for b in different]))


def test_signatures_are_scored_by_correlation_across_the_given_difference():
    rng = np.random.default_rng(0)
    signatures = rng.normal(size=(60, 3, 20))
    signatures[:, 2] = 5 * signatures[:, 0] + rng.normal(0, 50, (60, 1))
    scores = score(signatures, [1, 2])
    assert scores.auc == {1: pytest.approx(0.5, abs=0.08), 2: 1}
    assert scores.nearest_neighbour == {1: pytest.approx(0, abs=0.08), 2: 1}


def test_pooling_over_perspective_beats_plain_hmax(outcome):
    a, b, c = (outcome.auc[name][30] for name in "ABC")
    assert b >= 0.95
    assert c >= 0.8
    assert min(b, c) >= a + 0.2
    assert outcome.auc["A"][2] > 0.99
    assert outcome.rbf["B"][30] >= 0.9


@pytest.mark.parametrize("name", "BC")
def test_the_gain_needs_the_right_groups_and_enough_templates(outcome, name):
    for control in ("shuffled groups", "no pooling"):
        assert outcome.controls[f"{name}, {control}"][30] < outcome.auc[name][30] - 0.15
    assert outcome.template_counts[name][5] < outcome.template_counts[name][100] == outcome.auc[name][30]
