import tracemalloc

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from scene_place_recognition.recognition.landmarks import rank_views


def unit(vectors):
    return np.float32(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def walk(count, seed=0, length=128):
    """Views that change over a few seconds at 5 Hz, and never come back."""
    return unit(gaussian_filter1d(np.random.default_rng(seed).normal(size=(count, length)), 10, axis=0))


@pytest.mark.parametrize("seed", range(3))
def test_a_wall_seen_all_over_the_building_is_generic(seed):
    rng, vectors = np.random.default_rng(seed), walk(600, seed)
    is_wall = np.arange(600) % 60 < 10
    vectors[is_wall] = unit(rng.normal(size=128) + rng.normal(size=(is_wall.sum(), 128)))
    landmarks = rank_views(np.arange(600) / 5, vectors)
    distinctive, generic = landmarks.extremes()
    assert is_wall[generic[0]]
    assert not is_wall[distinctive].any()
    assert np.median(landmarks.entropy_bits[is_wall]) > np.median(landmarks.entropy_bits[~is_wall]) + 1


def test_densities_sum_to_one_and_a_landmark_peaks_at_its_own_time():
    landmarks = rank_views(np.arange(1000) / 5, walk(1000))
    np.testing.assert_allclose(landmarks.densities.sum(axis=1), 1, atol=1e-4)
    best = landmarks.extremes()[0][0]
    assert abs(landmarks.bin_starts[landmarks.densities[best].argmax()] - best) < 15
    assert landmarks.spread[best] < 0.1


def test_a_view_that_matches_only_its_own_neighbours_is_no_landmark():
    vectors = walk(600)
    vectors[300:340] = unit(np.random.default_rng(1).normal(size=(20, 128))).repeat(2, axis=0)
    assert 300 <= rank_views(np.arange(600) / 5, vectors).entropy_bits.argmax() < 340


def test_the_ends_of_a_recording_are_no_more_distinctive_than_its_middle():
    entropy_bits = np.mean(
        [rank_views(np.arange(600) / 5, walk(620, seed)[10:-10]).entropy_bits for seed in range(5)], 0
    )
    assert min(entropy_bits[0], entropy_bits[-1]) > np.median(entropy_bits) - 0.4


def test_memory_stays_far_below_a_matrix_of_all_pairs():
    vectors = walk(8000, length=16)
    tracemalloc.start()
    rank_views(np.arange(8000) / 5, vectors)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8000**2 * 4 / 3
