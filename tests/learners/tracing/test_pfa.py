import pytest

from learners.tracing import pfa
from learners.tracing.data import Response

STRONG_AND_WEAK = [
    Response(f"s{student}", f"q{n}", ("C++",), float(student % 2))
    for student in range(20)
    for n in range(5)
]


def test_success_follows_the_students_record():
    model = pfa.fit(STRONG_AND_WEAK)
    assert model.success("C++", 0, 3) < 0.2 < model.success("C++") < 0.8 < model.success("C++", 3)


def test_a_concept_that_nobody_met_is_not_modelled():
    assert pfa.fit(STRONG_AND_WEAK).success("other") is None
    assert pfa.fit([]).success("C++") is None


def test_a_class_that_was_always_right_is_fitted():
    assert 0.5 < pfa.fit([Response("ada", "q", ("a",), 1.0)]).success("a") < 1


def test_a_partial_score_counts_on_both_sides():
    model = pfa.fit(STRONG_AND_WEAK)
    history = [Response("ada", "q", ("C++",), score) for score in (0.75, 1.0, 0.0)]
    assert model.predict(history)[-1] == pytest.approx(model.success("C++", 1.75, 0.25))
