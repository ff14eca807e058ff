from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textbook.errors import Refusal
from textbook.formats.banks.gift_export import write_gift
from textbook.formats.data import Option, Question


@pytest.mark.parametrize(
    ("text", "kind", "options"),
    [
        ("Q {~a =b ~%50%c}", "choice", {"a": 0, "b": 1, "c": 0.5}),
        ("Q {~%100%a ~%0%b}", "choice", {"a": 1, "b": 0}),
        ("Q {~%50%a ~%50%b ~c}", "multiple", {"a": 0.5, "b": 0.5, "c": 0}),
        ("Q {false}", "truefalse", {"True": 0, "False": 1}),
        ("Q {=a =%50%b}", "short", {"a": 1, "b": 0.5}),
        ("Q {=p->q}", "short", {"p->q": 1}),
        ("Q {\n=x = 1\n~x = 2\n}", "choice", {"x = 1": 1, "x = 2": 0}),
        ("Q {\n=a\n\n~b\n\n}", "choice", {"a": 1, "b": 0}),
        ("Q\n\n{=a ~b}", "choice", {"a": 1, "b": 0}),
        (r"Q {=\{\=\} ~<head> ~</p>}", "choice", {"{=}": 1, "<head>": 0, "</p>": 0}),
    ],
)
def test_the_braces_give_the_kind_and_the_weights(only, text, kind, options):
    question = only(text)
    assert (question.kind, {o.text: o.weight for o in question.options}) == (kind, options)


@pytest.mark.parametrize(
    ("answer", "low", "high"),
    [("9.8:0.1", 9.7, 9.9), ("-5..-1", -5, -1), ("0,5", 0.5, 0.5), ("4e-7:1e-8", 3.9e-7, 4.1e-7)],
)
def test_a_numeric_answer_is_a_range(only, answer, low, high):
    (option,) = only(f"Q {{#{answer}}}").options
    assert (option.low, option.high) == (low, high)


def test_the_first_true_false_feedback_is_for_the_wrong_answer(only):
    question = only("Q {T#Oh no#Quite####Because}")
    assert [o.feedback for o in question.options] == ["Quite", "Oh no"]
    assert question.explanation == "Because"


def test_a_star_is_a_wildcard_unless_escaped(only):
    options = only(r"Q {=photo* =6\\*2}").options
    assert [(o.text, o.wildcard) for o in options] == [("photo*", True), ("6*2", False)]


def test_text_after_the_braces_makes_a_blank(only):
    assert only("Cats {=purr} softly.").text == "Cats _____ softly."


@pytest.mark.parametrize(
    "formula",
    [r"\(\nu = \frac{1}{T}\)", r"\\(\\nu \= \\frac\{1\}\{T\}\\)", r"$$\nu \= \frac\{1\}\{T\}$$"],
)
@pytest.mark.parametrize("style", ["", "[html]", "[markdown]"])
def test_formulas_become_mathml_whether_or_not_they_are_escaped(only, formula, style):
    question = only(f"{style}Is {formula} so? {{={formula} ~no}}")
    assert question.text == "Is ν = 1/T so?"
    assert "<mfrac>" in question.html
    assert "<mfrac>" in question.options[0].html


def test_a_broken_question_costs_no_other(read):
    bank = read("One {=a ~b\n\nTwo {T}\n::t::Three {F}\n\nFour {~a ~b}\n\nFive {#many}")
    assert [question.text for question in bank.questions] == ["Two", "Three"]
    assert [skipped.where for skipped in bank.skipped] == ["line 1", "line 6", "line 8"]


def test_no_script_survives(only):
    question = only(
        '[html]Q<script>x</script>{=<b onclick\\="x">a</b>#<a href\\="javascript:x">f</a> ~b}'
    )
    assert "script" not in repr(question)
    assert "onclick" not in repr(question)


def test_a_corrected_question_keeps_its_key(only):
    assert only("::Q1::Pick {=a ~b}").key == only("::Q1::Pick {~a =b}").key
    assert only("::Cell wall::Pikc {=a ~b}").key == only("::Cell wall::Pick {=c ~d}").key


@pytest.mark.parametrize("title", ["", "::Q1::", "::Question 12::", "::Multiple choice 1::"])
def test_two_banks_do_not_collide_on_a_stock_title(only, title):
    assert only(title + "Pick {=a ~b}").key != only(title + "Pick {=c ~d}").key


def test_what_gift_cannot_hold_is_listed():
    order = Question("k", "ordering", "<p>Sort</p>", "Sort", (Option("a"), Option("b")))
    text, (skipped,) = write_gift([order])
    assert (text, skipped.where, skipped.why) == ("", "Sort", "GIFT has no ordering questions.")


pieces = st.sampled_from([*"ab é~=#{}:\\%/<>&*$", "->", "[html]", "//", "::", "####", "\\n", "T"])
texts = st.lists(pieces, min_size=1).map(lambda p: " ".join("".join(p).split())).filter(bool)
texts = texts.filter(lambda text: "$$" not in text and "\\[" not in text)


@st.composite
def questions(draw):
    kind = draw(
        st.sampled_from(["choice", "multiple", "truefalse", "short", "numeric", "matching"])
    )
    a, b, stem, feedback = (draw(texts) for _ in range(4))
    feedback = escape(feedback, quote=False)
    low, high = sorted(draw(st.floats(-1e30, 1e30)) for _ in range(2))
    options = {
        "choice": [
            Option(a, weight=1, feedback=feedback),
            Option(b, weight=draw(st.sampled_from([0, 0.5, 1]))),
        ],
        "multiple": [Option(a, weight=1), Option(b, weight=-1, feedback=feedback)],
        "truefalse": [Option("True"), Option("False", weight=1, feedback=feedback)],
        "short": [Option(a, weight=1), Option(b, weight=0.25, feedback=feedback)],
        "numeric": [Option("about", weight=1, low=low, high=high, feedback=feedback)],
        "matching": [Option(a, partner=b), Option(b, partner=a)],
    }[kind]
    html = f"<p>{escape(stem, quote=False)}</p>"
    return Question(draw(texts)[:50], kind, html, stem, tuple(options), feedback)


@given(st.lists(questions(), min_size=1, max_size=4, unique_by=lambda question: question.key))
def test_an_export_reads_back_the_same(read, written):
    def gist(q):
        shown = [o.text for o in q.options if q.kind != "numeric"]
        marks = [(o.weight, o.feedback, o.low, o.high, o.partner, o.wildcard) for o in q.options]
        return q.key, q.kind, q.html, q.explanation, shown, marks

    text, skipped = write_gift(written)
    assert skipped == []
    assert list(map(gist, read(text).questions)) == list(map(gist, written))


@given(st.lists(pieces | st.sampled_from(["\n", "\n\n", "%50%", "1", "..", r"\(", r"\)", "\0"])))
def test_any_text_gives_sound_questions_or_a_message(read, parts):
    try:
        bank = read("Q {" + "".join(parts) + "}")
    except Refusal:
        return
    assert all(q.right_answers or not q.graded for q in bank.questions)
