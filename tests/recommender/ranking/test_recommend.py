import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.tracing.mastery import Evidence, State, Tracer, replay, section_skill
from recommender.ranking.candidates import find_candidates
from recommender.ranking.evidence import luck, needs
from recommender.ranking.recommend import METHODS, recommend
from tests.recommender.ranking.shelf import QUESTIONS, bread
from textbook.errors import Refusal

BREAD = bread()
CANDIDATES = find_candidates([BREAD])
LACKS_YEAST = [("fungus", 0), ("warm", 0)]
KNOWS_YEAST = [("fungus", 1), ("warm", 1)]

histories = st.lists(st.tuples(st.sampled_from([*QUESTIONS]), st.integers(0, 1)), max_size=25)


def states_after(history):
    questions = {question.key: question for question in BREAD.book.questions}
    evidence = (
        Evidence(k, questions[k].section, needs(BREAD.annotation, k), s, luck=luck(questions[k]))
        for k, s in history
    )
    return replay(evidence, Tracer())


def cards(history, question="rest", **options):
    states = states_after([*history, (question, 0)])
    return recommend(
        CANDIDATES[question], states, Tracer(), before=states_after(history), **options
    )


def sections(*arguments, **options):
    return [card.section for card in cards(*arguments, **options)]


def test_students_with_different_histories_get_different_lists():
    assert sections(LACKS_YEAST)[0] == "yeast"
    assert sections(KNOWS_YEAST)[0] == "rising"


def test_a_closed_gap_stops_being_recommended():
    assert "yeast" in sections(LACKS_YEAST)
    assert sections(LACKS_YEAST + KNOWS_YEAST * 5) == ["rising"]


def test_the_answer_is_still_shown_after_a_slip_but_behind_the_real_gap():
    candidates = CANDIDATES["rest"]
    states = states_after([*LACKS_YEAST, ("rest", 0)])
    states[section_skill("rising")] = State(0.98, 9, 8.0, 0.0, support=9)
    assert [card.section for card in recommend(candidates, states, Tracer())] == ["yeast", "rising"]


def test_a_prerequisite_s_card_shows_its_definition_and_the_student_s_record():
    card = cards(LACKS_YEAST)[0]
    assert (card.passage, card.concepts) == ("2", ("yeast",))
    assert card.snippet.startswith("Yeast is a fungus")
    assert card.reason == ("You missed 3 of 3 questions on ", "yeast", ", which is explained here.")


def test_the_own_section_s_card_shows_the_sentence_that_answers():
    card = cards(KNOWS_YEAST)[0]
    assert card.snippet.startswith("Proofing is the rest")
    assert card.reason[1] == "proofing"


def test_the_chosen_wrong_option_brings_the_section_that_teaches_it():
    assert "gluten" not in sections([], chosen=[2])
    card = next(card for card in cards([], chosen=[1]) if card.section == "gluten")
    assert card.reason[:2] == ("The answer that you chose is about ", "gluten")


def test_a_later_section_waits_for_its_own_prerequisites():
    assert "keeping" in sections([], chosen=[2])
    assert "keeping" not in sections([("colour", 0)], chosen=[2])


def test_pinned_readings_come_first_and_hidden_ones_never():
    found = cards(LACKS_YEAST, pinned=["elsewhere", "rising"], hidden={"yeast"})
    assert [(card.section, card.passage) for card in found][:2] == [
        ("elsewhere", ""),
        ("rising", "2"),
    ]
    assert "yeast" not in [card.section for card in found]


def test_hiding_the_own_section_leaves_the_next_best():
    assert sections(KNOWS_YEAST * 5, hidden={"rising"})


@given(histories, st.sampled_from([*QUESTIONS]), st.sampled_from([*METHODS]))
def test_a_list_is_never_empty_and_needs_only_the_stated_skills(history, question, method):
    states, candidates = states_after([*history, (question, 0)]), CANDIDATES[question]
    stated = {skill: states[skill] for skill in candidates.skills & states.keys()}
    found = recommend(candidates, stated, Tracer(), chosen=[1], method=method)
    assert found == recommend(candidates, states, Tracer(), chosen=[1], method=method)
    assert 1 <= len({card.section for card in found}) == len(found) <= 5
    assert [card.score for card in found] == sorted((c.score for c in found), reverse=True)


@given(histories)
def test_the_text_method_is_the_same_for_everybody(history):
    assert cards(history, method="bm25") == cards([], method="bm25")


def test_an_unknown_method_is_refused():
    with pytest.raises(Refusal, match="reread, bm25"):
        cards([], method="magic")


def test_ranking_in_a_request_loads_no_numpy():
    code = "import sys, recommender.ranking.recommend, recommender.ranking.evidence\n"
    subprocess.run([sys.executable, "-c", f"{code}sys.exit('numpy' in sys.modules)"], check=True)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("choice", 1 / 3), ("multiple", 1 / 7), ("ordering", 1 / 6), ("short", None)],
)
def test_luck_follows_the_kind_of_question(kind, expected):
    assert luck(replace(BREAD.book.questions[3], kind=kind)) == expected
