from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from learners.statistics.intervals import chance_of_at_most, compare_shares, wilson


@given(st.integers(1, 400).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_shares_and_tails_agree_with_scipy(counts):
    right, answers = counts
    ours = wilson(right / answers, answers)
    theirs = stats.binomtest(right, answers).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=1e-6)
    tail = stats.binom.cdf(right, answers, 0.7)
    assert chance_of_at_most(right, answers, 0.7) == pytest.approx(tail)


def test_a_difference_in_a_large_class_is_welchs():
    chance = Random(1)
    first, second = ([chance.random() for _ in range(size)] for size in (300, 200))
    ours = compare_shares(first, second)
    theirs = stats.ttest_ind(first, second, equal_var=False).confidence_interval()
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=1e-3)


@pytest.mark.parametrize("size", [5, 12])
def test_small_halves_that_do_not_differ_are_seldom_said_to(size):
    chance = Random(size)

    def draw():
        shares = (chance.betavariate(4, 2) for _ in range(size))
        return [fmean(chance.random() < p for _ in range(chance.randint(1, 4))) for p in shares]

    found = [compare_shares(draw(), draw()) for _ in range(500)]
    assert fmean(not each.low <= 0 <= each.high for each in found) < 0.05


def test_a_few_students_who_agree_are_no_certainty():
    assert compare_shares([1.0] * 4, [0.0] * 40) is None
    assert compare_shares([1.0] * 5, [1.0] * 5).high > 0.3
