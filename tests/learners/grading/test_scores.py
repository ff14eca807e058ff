from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.grading.layout import lay_out
from learners.grading.scores import find_right_answer, grade, regrade
from learners.grading.submissions import read_submission, write_submission
from textbook.errors import Refusal
from textbook.formats.data import Option, Question


def question(kind, *options):
    return Question("q", kind, "<p>?</p>", "?", options)


def choice(*texts, right=0):
    return question("choice", *(Option(t, weight=float(n == right)) for n, t in enumerate(texts)))


@pytest.mark.parametrize(
    ("accepted", "typed", "score"),
    [
        ("hippocampus", " The  Hippocampus.", 1),
        ("hippocampus", "hypothalamus", 0),
        ("the hippocampus", "hippocampus", 1),
        ("Broca’s area", "broca's area", 1),
        ("long-term memory", "long term memory", 1),
        ("C++", "C", 0),
        ("A site", "site", 0),
        ("A site", "the A site", 1),
        ("A*", "Apple", 0),
        ("-5", "5", 0),
        ("0.5", ".5", 1),
        ("0011", "11", 0),
        ("?", "!", 0),
    ],
)
def test_a_short_answer_forgives_form_but_not_content(accepted, typed, score):
    assert grade(question("short", Option(accepted, weight=1)), [typed]) == score


def test_a_wildcard_stands_for_any_text():
    short = question("short", Option("mito*", weight=1, wildcard=True))
    assert [grade(short, [typed]) for typed in ("Mitochondria", "a mito", "dynamito")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("typed", "score"), [("4.05e-7", 1), ("0.0000004", 1), ("4.1e-7", 1), ("4.2e-7", 0), ("0", 0)]
)
def test_a_tiny_range_is_still_a_range(typed, score):
    numeric = question("numeric", Option("4e-7", weight=1, low=4e-7, high=4.1e-7))
    assert grade(numeric, [typed]) == score


def test_the_end_of_a_tolerance_counts_despite_rounding():
    numeric = question("numeric", Option("0.7", weight=1, low=0.7 - 0.1, high=0.7 + 0.1))
    assert grade(numeric, ["0.8"]) == 1


def test_each_blank_earns_its_share():
    short = question("short", Option("salt", weight=1), Option("water", weight=1, blank=1))
    assert grade(short, ["salt", "oil"]) == 0.5
    assert grade(short, ["water", "salt"]) == 0


def test_blanks_in_any_order_do_not_take_one_word_twice():
    either = [Option(t, weight=1, blank=n, once=True) for n in (0, 1) for t in ("salt", "water")]
    short = question("short", *either)
    assert [grade(short, typed) for typed in (["water", "salt"], ["salt", "salt"])] == [1, 0.5]
    assert find_right_answer(short) == ["salt", "water"]


def test_ticking_every_box_is_not_right():
    options = Option("a", weight=0.5), Option("b", weight=0.5), Option("c"), Option("d")
    scores = [
        grade(question("multiple", *options), p) for p in ([0, 1], [0], [0, 1, 2], [0, 1, 2, 3])
    ]
    assert scores == [1, 0.5, 0.5, 0]


@pytest.mark.parametrize(
    "last",
    ["All of the above", "both a and c", "None of these", "A and B", "(a) or (b)", "a, b, and c"],
)
def test_options_that_speak_of_others_keep_their_order(last):
    fixed = choice("red", "green", "blue", last)
    assert {lay_out(fixed, str(seed)).options for seed in range(20)} == {(0, 1, 2, 3)}


def test_the_right_option_may_stand_anywhere():
    plain = choice("red", "green", "blue", "a shade of grey")
    assert {lay_out(plain, str(seed)).options.index(0) for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize("values", [[], ["0", "1"], ["7"], ["-1"], ["x"]])
def test_a_choice_takes_exactly_one_of_its_options(values):
    plain = choice("red", "green")
    with pytest.raises(Refusal):
        read_submission(plain, lay_out(plain, ""), values)


def test_an_answer_follows_its_option_through_a_new_order_a_typo_and_a_new_key():
    before = choice("the nucleus", "the mitochondiron", right=0)
    after = choice("the mitochondrion", "the nucleus", right=0)
    assert [regrade(before, [picked], after) for picked in (0, 1)] == [0, 1]


def test_an_answer_whose_option_is_gone_keeps_the_score_it_earned():
    before, after = (
        choice("1,250 metres", "900 metres"),
        choice("1,350 metres", "900 metres", right=1),
    )
    assert regrade(before, [0], after) == 1


@pytest.mark.parametrize(
    ("stem", "score"),
    [("What is 2 plus 3?", 1), ("What is not 2 plus 2?", 1), ("So, what is 2 plus 2?", 0)],
)
def test_a_new_key_counts_only_while_the_question_asks_the_same(stem, score):
    before, after = (question("numeric", Option("", weight=1, low=n, high=n)) for n in (4, 5))
    answered = replace(before, text="What is 2 plus 2?")
    assert regrade(answered, ["4"], replace(after, text=stem)) == score


words = st.lists(st.text("abcxyz", min_size=2, max_size=6), min_size=2, max_size=6, unique=True)


@st.composite
def questions(draw):
    texts = draw(words)
    kind = draw(st.sampled_from(["choice", "multiple", "short", "matching", "ordering"]))
    right = draw(st.integers(1, len(texts))) if kind == "multiple" else 1
    options = [
        Option(t, weight=1 / right if n < right else 0, partner=t.upper() * (kind == "matching"))
        for n, t in enumerate(texts)
    ]
    return question(kind, *options)


@given(questions(), st.text(max_size=5))
def test_the_key_scores_one_through_any_layout(asked, seed):
    layout = lay_out(asked, seed)
    values = write_submission(asked, layout, find_right_answer(asked))
    assert grade(asked, read_submission(asked, layout, values)) == 1


@given(questions(), st.lists(st.sampled_from(["0", "1", "2", "3", "abc", ""]), max_size=6))
def test_any_submission_is_refused_or_scores_alike_under_a_reworded_stem(asked, values):
    try:
        submitted = read_submission(asked, lay_out(asked, ""), values)
    except Refusal:
        return
    score = grade(asked, submitted)
    assert 0 <= score <= 1
    assert regrade(asked, submitted, replace(asked, text="? Reworded")) == score


def test_a_stem_that_is_only_a_picture_follows_its_corrected_key():
    before, after = (replace(choice("a", "b", right=n), text="") for n in (0, 1))
    assert regrade(before, [1], after) == 1
