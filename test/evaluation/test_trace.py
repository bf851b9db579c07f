from dataclasses import asdict

import pytest
from support.traces import trace_of, trace_of_names


def test_figures_of_a_worked_example():
    figures = trace_of("aaaabbbb", "AAabABBB").figures()
    assert (figures.accuracy, figures.labelled, figures.precision) == pytest.approx((6 / 8, 6 / 8, 5 / 6))
    assert (figures.flicker, figures.false_names) == (3, None)


def test_unlabelled_frames_change_no_figure():
    with_gap, without = trace_of("aa...bb", "AaCCCBA"), trace_of("aabb", "AaBA")
    assert asdict(with_gap.figures()) == asdict(without.figures())


def test_unknown_is_the_right_answer_in_a_place_never_taught():
    silent, guessing = trace_of("aaxxxx", "AAbbbb").figures(), trace_of("aaxxxx", "AAbbBB").figures()
    assert (silent.accuracy, silent.labelled, silent.precision, silent.false_names) == (1, 1, 1, 0)
    assert (guessing.accuracy, guessing.labelled, guessing.precision, guessing.false_names) == (1, 1, 0.5, 0.5)


def test_a_foreign_building_has_no_accuracy():
    figures = trace_of("xxyy", "aaaa").figures()
    assert (figures.accuracy, figures.precision, figures.at_95, figures.false_names) == (None, None, None, 0)


def test_labels_match_the_models_places_in_any_letter_case():
    trace = trace_of_names(["Café", "Lab"], [0, 5], ["CAFÉ", "lab"], ["Café", "Lab"], [True, True], [1, 1])
    assert trace.places == ("Café", "Lab")
    assert trace.figures().strict == 1


def test_an_answer_does_not_stand_through_a_gap_in_the_recording():
    trace = trace_of_names("a", [0, 1, 2, 500, 501], "aaaaa", "aaaaa", [True] * 5, [1] * 5)
    assert trace.duration_s.tolist() == [1] * 5
