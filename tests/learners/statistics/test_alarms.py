"""Many simulated classes, whose students and questions differ as real ones do."""

from collections import Counter
from math import exp
from random import Random

import numpy as np
import pytest

from learners.statistics.concepts import measure_grasp
from learners.statistics.items import Strengths, doubt_key, find_dead_options
from learners.statistics.marks import Marks
from learners.statistics.sequels import find_sequels
from learners.statistics.students import compare_students, find_stuck

QUESTIONS = range(60)
NEEDING = {f"c{first}": {first, first + 1, first + 2} for first in QUESTIONS[::3]}


def simulate(seed, size, hard=(), miskeyed=None, weak_students=()):
    """The marks, and by question who picked which option. Option 0 is the true answer."""
    chance, marks, picks = Random(seed), Marks(), {q: {} for q in QUESTIONS}
    hardness = [4.5 if q in hard else chance.gauss(0, 0.6) for q in QUESTIONS]
    for student in range(size):
        ability = -2.5 if student in weak_students else chance.gauss(1.2, 0.6)
        for q in QUESTIONS:
            right = chance.random() < 0.25 + 0.75 / (1 + exp(hardness[q] - ability))
            pick = 0 if right else chance.choices([1, 2, 3], [3, 2, 1])[0]
            picks[q].setdefault(pick, []).append(student)
            marks.add(student, float(pick == (q == miskeyed)), [q])
    return marks, picks


def raise_alarms(marks, picks, miskeyed=None):
    alarms, strengths = set(), Strengths(marks)
    for q, options in picks.items():
        wrong = [option for option in range(4) if option != (q == miskeyed)]
        rivals = max((options.get(option, []) for option in wrong), key=len)
        if doubt_key(q, marks, strengths, rivals, 0.25):
            alarms.add(("key", q))
        elif find_dead_options({o: len(who) for o, who in options.items()}, wrong):
            alarms.add(("dead", q))
    alarms |= {("concept", c) for c, qs in NEEDING.items() if measure_grasp(marks, qs).weak}
    alarms |= {("student", s) for s, result in compare_students(marks).items() if result.struggling}
    return alarms | {("stuck", student) for student, *_ in find_stuck(marks, Marks(), NEEDING)}


@pytest.mark.parametrize("size", [3, 12, 40, 150])
def test_with_nothing_planted_there_is_next_to_no_alarm(size):
    alarms = Counter(kind for seed in range(20) for kind, _ in raise_alarms(*simulate(seed, size)))
    assert alarms.total() / 20 < 0.5 + size / 100, alarms


def test_what_is_planted_is_found_and_a_hard_question_is_not_called_miskeyed():
    planted = {("concept", "c0"), ("key", 30), ("student", 0), ("student", 1), ("student", 2)}
    found = Counter()
    for seed in range(20):
        found.update(raise_alarms(*simulate(seed, 40, {0, 1, 2}, 30, {0, 1, 2}), miskeyed=30))
    assert min(found[alarm] for alarm in planted) >= 17, found
    assert sum(found["key", q] for q in (0, 1, 2)) <= 2


def test_a_log_without_options_still_shows_a_wrong_key():
    marks, _ = simulate(1, 150, {0}, miskeyed=30)
    assert [q for q in QUESTIONS if doubt_key(q, marks, Strengths(marks), (), 0.25)] == [30]


def test_discrimination_agrees_with_numpy_on_partial_scores_and_missing_answers():
    chance, marks = np.random.default_rng(1), Marks()
    scores = np.round((chance.random((50, 12)) + chance.random((50, 1))) * 2) / 4
    scores[chance.random(scores.shape) < 0.2] = np.nan
    for (student, question), score in np.ndenumerate(scores):
        if not np.isnan(score):
            marks.add(student, float(score), [question])
    for question, own in enumerate(scores.T):
        rest, answered = np.nanmean(np.delete(scores, question, 1), 1), ~np.isnan(own)
        expected = np.corrcoef(own[answered], rest[answered])[0, 1]
        assert Strengths(marks).discrimination(question) == pytest.approx(expected)
        assert marks.items[question].share == pytest.approx(np.nanmean(own))


def test_an_option_is_dead_only_after_many_misses_have_passed_it_over():
    assert find_dead_options({1: 6, 2: 4}, [1, 2, 3]) == []
    assert find_dead_options({1: 25, 2: 15}, [1, 2, 3]) == [3]


def test_a_miss_is_followed_to_the_next_question_on_its_concept():
    needs = {1: ["a"], 2: ["b"], 3: ["b", "a"], 4: ["a"], 5: ["b"]}
    history = [("t1", 1, 0.0), ("t2", 2, 1.0), ("t4", 3, 0.0), ("t5", 4, 1.0), ("t6", 5, 1.0)]
    opened = {1: "t3", 3: "t7"}  # the second only after the next question
    assert list(find_sequels(history[::-1], {1, 3}, opened, needs)) == [(True, 0.0), (False, 1.0)]
