from collections import defaultdict
from dataclasses import replace

import pytest

from learners.tracing import bkt
from learners.tracing.mastery import Evidence, Need, Tracer, section_skill
from learners.tracing.refit import _is_held_out, refit
from tests.learners.tracing.simulated import simulate

TRUTH = {"hard": bkt.Parameters(0.1, 0.05, 0.1, 0.2), "easy": bkt.Parameters(0.9, 0.3, 0.4, 0.03)}


def histories(students, answers):
    found = defaultdict(list)
    for r in simulate(TRUTH, students, answers):
        needs = (Need(r.concepts[0], 1.0, r.concepts[0]),)
        found[r.student].append(Evidence(r.question, r.concepts[0], needs, r.score))
    return found


def test_parameters_that_predict_better_are_returned_for_concepts_and_sections():
    tracer = refit(histories(100, 6), Tracer())
    assert tracer.parameters("hard").prior < 0.3 < 0.7 < tracer.parameters("easy").prior
    assert tracer.parameters(section_skill("hard")).prior < 0.3


def test_parameters_that_are_no_better_are_not():
    course = histories(100, 6)
    assert refit(course, refit(course, Tracer())) is None


def test_what_does_not_carry_over_to_held_out_students_is_not_kept():
    course = histories(100, 6)
    for student in filter(_is_held_out, course):
        course[student] = [replace(answer, score=1 - answer.score) for answer in course[student]]
    assert refit(course, Tracer()) is None


@pytest.mark.parametrize(("students", "answers"), [(0, 0), (3, 1), (1, 500), (20, 1)])
def test_too_little_data_changes_nothing(students, answers):
    assert refit(histories(students, answers), Tracer()) is None


def test_answers_that_need_no_skill_change_nothing():
    course = {str(n): [Evidence("q", None, (), 1.0)] * 10 for n in range(60)}
    assert refit(course, Tracer()) is None
