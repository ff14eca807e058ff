from dataclasses import replace
from math import isfinite

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.tracing import bkt
from learners.tracing.mastery import (
    Evidence,
    Need,
    State,
    Tracer,
    concept_state,
    fading,
    known_at,
    level,
    observe,
    replay,
    section_skill,
)

DAY = 86_400
TRACER = Tracer()
NAMES = ["C++", "x (10^n)-1", "a (b", "memory"]

chances = st.floats(0, 1)
tracers = st.builds(Tracer, st.builds(bkt.Parameters, *[chances] * 5))
sections = st.sampled_from([None, "one", "two"])
needs = st.builds(Need, st.sampled_from(NAMES), st.floats(0.01, 1), sections)
answers = st.builds(
    Evidence,
    st.sampled_from("abcd"),
    sections,
    st.lists(needs, max_size=4, unique_by=lambda need: need.concept).map(tuple),
    st.sampled_from([0.0, 0.6, 1.0]),
    st.floats(0, 400 * DAY),
    st.none() | chances,
)
histories = st.lists(answers, max_size=12)


def answer(score, *concepts, question="q", section=None, at=0.0, luck=None):
    needed = tuple(Need(concept, 1.0, section) for concept in concepts)
    return Evidence(question, section, needed, score, at, luck)


def streak(score, count, *concepts, **more):
    return [answer(score, *concepts, question=f"q{n}", **more) for n in range(count)]


def test_a_right_answer_on_one_concept_is_a_plain_bkt_step():
    parameters = bkt.Parameters(prior=0.3, learn=0.2, guess=0.15, slip=0.05, forget=0.02)
    expected = bkt.after_practice(bkt.posterior(0.3, 1, parameters), parameters)
    states = observe({}, answer(1, "memory"), Tracer(fitted={"memory": parameters}))
    assert states["memory"].known == pytest.approx(expected)


@given(histories, answers, tracers)
def test_an_answer_reads_and_updates_exactly_its_skills(history, last, tracer):
    before = replay(history, tracer)
    stored = msgspec.json.encode({skill: before[skill] for skill in last.skills & before.keys()})
    changed = observe(msgspec.json.decode(stored, type=dict[str, State]), last, tracer)
    assert changed.keys() == last.skills
    assert before | changed == replay([*history, last], tracer)


@given(histories, tracers)
def test_any_history_and_parameters_give_sensible_values(history, tracer):
    for state in replay(history, tracer).values():
        assert isfinite(state.known) and 0 < state.known < 1
        assert 0 <= state.right <= state.answers


@given(histories, answers, tracers)
def test_right_answers_never_lower_mastery_and_wrong_ones_never_raise_it(history, last, tracer):
    before = replay(history, tracer)
    for score, sign in ((1.0, 1), (0.0, -1)):
        after = observe(before, replace(last, score=score), tracer)
        for skill in after.keys() & before.keys():
            assert sign * (after[skill].known - before[skill].known) >= -1e-12


@given(tracers, st.integers(1, 30))
def test_only_wrong_answers_stay_below_the_prior(tracer, count):
    state = replay(streak(0, count, "memory"), tracer)["memory"]
    assert state.known <= tracer.start("memory").known


@given(tracers, st.integers(1, 9))
def test_one_question_however_often_answered_is_not_mastery(tracer, times):
    states = replay([answer(1, "memory", section="one")] * times, tracer)
    assert "mastered" not in {level(state, 0) for state in states.values()}


def test_several_right_answers_are_mastery():
    states = replay(streak(1, 3, "memory", section="one"), TRACER)
    assert {level(state, 0) for state in states.values()} == {"mastered"}


def test_a_few_right_answers_close_even_a_deep_gap():
    history = streak(0, 50, "memory") + streak(1, 4, "memory")
    assert level(replay(history, TRACER)["memory"], 0) == "mastered"


def test_a_partial_score_mixes_the_two_outcomes():
    wrong, part, right = (replay([answer(s, "a")], TRACER)["a"].known for s in (0, 0.6, 1))
    assert part == pytest.approx(0.6 * right + 0.4 * wrong)


def test_an_easy_guess_proves_less():
    coin, four = (replay([answer(1, "a", luck=luck)], TRACER)["a"].known for luck in (0.5, 0.25))
    assert coin < four


def test_the_weaker_concept_takes_the_blame():
    before = replay(streak(1, 2, "strong"), TRACER)
    alone = observe(before, answer(0, "strong"), TRACER)
    shared = observe(before, answer(0, "strong", "new"), TRACER)
    assert alone["strong"].known < 0.7 < 0.8 < shared["strong"].known
    assert level(shared["new"], 0) == "weak"


def test_a_known_gap_in_an_earlier_section_spares_the_question_s_own():
    wrong = Evidence("q", "two", (Need("memory", 1.0, "one"),), 0.0)
    lacking, able = (replay([*streak(s, 3, section="one"), wrong], TRACER) for s in (0, 1))
    assert able[section_skill("two")].known < 0.2 < 0.4 < lacking[section_skill("two")].known


@pytest.mark.parametrize(("score", "expected"), [(0, "weak"), (1, "growing")])
def test_one_answer_shows_on_its_section_even_without_concepts(score, expected):
    state = replay([answer(score, section="one")], TRACER)[section_skill("one")]
    assert level(state, 0) == expected


def test_a_concept_that_was_barely_needed_stays_unknown():
    states = observe({}, Evidence("q", None, (Need("memory", 0.3),), 0.0), TRACER)
    assert level(states["memory"], 0) == "unknown"


@pytest.mark.parametrize(
    ("score", "count", "expected"), [(1, 1, "unknown"), (1, 9, "growing"), (0, 3, "weak")]
)
def test_a_concept_never_asked_about_follows_its_section_short_of_mastery(score, count, expected):
    states = replay(streak(score, count, "other", section="one"), TRACER)
    assert level(concept_state(states, "memory", "one"), 0) == expected
    assert concept_state(states, "memory", "two") is None


def test_mastery_fades_with_time_and_more_slowly_after_more_practice():
    little, much = (replay(streak(1, count, "a"), TRACER)["a"] for count in (3, 20))
    assert not fading(little, DAY)
    assert fading(little, 200 * DAY) and not fading(much, 200 * DAY)
    assert 0.5 < known_at(little, 9000 * DAY) < known_at(little, 200 * DAY) < little.known


def test_time_does_not_heal_a_gap():
    state = replay(streak(0, 2, "a"), TRACER)["a"]
    assert known_at(state, 900 * DAY) == state.known


def test_a_state_stays_small_however_long_the_history():
    state = replay(streak(1, 5000, "a"), TRACER)["a"]
    assert len(msgspec.json.encode(state)) < 120
