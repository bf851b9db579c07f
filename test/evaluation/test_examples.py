import numpy as np
from support.traces import trace_of

from scene_place_recognition.evaluation.examples import confident_frames, unsure_frames, worst_mistakes
from scene_place_recognition.evaluation.tracing import NO_VIEW, Evidence
from scene_place_recognition.recognition.views import Views

VIEWS = Views(np.zeros(4, int), np.array([0, 10, 10.5, 30]), np.array([0, 1, 1, 2]), np.full((4, 3), np.nan))


def mistakes_of(trace, matched=(1, 2, 3, NO_VIEW)):
    unused = np.zeros(len(trace))
    evidence = Evidence(unused, unused, unused, np.tile(matched, (len(trace), 1)), np.ones(len(trace), bool))
    return worst_mistakes(trace, evidence, VIEWS)


def test_examples_are_mid_stretch_and_one_for_each_place():
    trace = trace_of("aaaaaaabbbbbb...", "AaAAAAABBBbbbccc")
    assert (confident_frames(trace), unsure_frames(trace)) == ([4, 8], [1, 11])


def test_mistakes_that_were_heard_come_first_and_a_pair_of_places_comes_once():
    mistakes = mistakes_of(trace_of("aaaaaaaaaaaa", "ccccccABABBA"))
    assert [(mistake.frame, mistake.duration_s) for mistake in mistakes] == [(9, 4), (0, 12)]


def test_unknown_in_a_place_never_taught_is_no_mistake():
    assert mistakes_of(trace_of("aaxx..", "AAbbCC")) == []


def test_matched_views_are_from_different_moments():
    assert mistakes_of(trace_of("aa", "BB"))[0].views == [1, 3]
    assert mistakes_of(trace_of("aa", "BB"), [NO_VIEW])[0].views == []
