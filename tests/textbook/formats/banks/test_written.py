from dataclasses import replace

import pytest

from textbook.errors import Refusal
from textbook.formats.banks import read_bank
from textbook.formats.banks.written import Entry, Line, read_entry, write_entry

BANK = r"""
Which \(x^2\)? {~%60%\(a\)#So. ~%40%<b>b</b> ~%-50%c ~d ####Because.}

How much? {# =9.8:0.1#Yes. =%50%5..15 ~#No.}

Spell it. {=col*r =%50%hue#Near.}

Pick. {=a =b ~%25%c ~d}
"""


def assert_survives_rewording(question):
    edited = read_entry(
        replace(write_entry(question), html=f"{question.html}<p>Now.</p>"), question
    )
    assert edited.html.endswith("Now.</p>") or edited.html.endswith("Now.</p></div>")
    assert edited.html.count("<math") == question.html.count("<math")
    assert edited.html.count("<img") == question.html.count("<img")
    assert edited.explanation == question.explanation
    assert [o.weight for o in edited.options] == pytest.approx([o.weight for o in question.options])
    assert [replace(o, weight=0) for o in edited.options] == [
        replace(o, weight=0) for o in question.options
    ]


def test_formulas_weights_ranges_and_feedback_survive_an_edit(tmp_path):
    (tmp_path / "bank.txt").write_text(BANK)
    questions = read_bank(tmp_path / "bank.txt").questions
    assert len(questions) == 4
    for question in questions:
        assert_survives_rewording(question)


def test_every_real_question_survives_an_edit(test_data):
    for path in sorted((test_data / "formats/questions").glob("*/*")):
        for question in read_bank(path).questions:
            assert_survives_rewording(question)


def test_numbers_are_read_as_people_write_them():
    lines = (Line("200 ± 5%"), Line("1 to 5", credit=50), Line("*", feedback="No."))
    options = read_entry(Entry("numeric", "How much?", lines)).options
    assert [(o.low, o.high, o.weight) for o in options] == [
        (190, 210, 1),
        (1, 5, 0.5),
        (-1e308, 1e308, 0),
    ]


def test_latex_is_set_and_scripts_are_removed():
    html = read_entry(Entry("open", r'\(x^2\)<script>a()</script><b onclick="a()">?</b>')).html
    assert "<msup>" in html
    assert "a()" not in html


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("open", "<p><br></p>"), "no text"),
        (Entry("choice", "Q", (Line("a"), Line("b"))), "no right answer"),
        (Entry("choice", "Q", (Line("a", right=True), Line("<br>"))), "fewer than two"),
        (Entry("numeric", "Q", (Line("many"),)), "not a number"),
        (Entry("short", "____ and ____", (Line("salt"),)), "blanks 1 to 2"),
        (Entry("short", "____", (Line("salt", credit=0),)), "no right answer"),
        (Entry("short", "____ ____", (Line("a"), Line("b", credit=0, blank=2))), "blanks 1 to 2"),
        (Entry("short", "Q", (Line("a", credit=float("nan")),)), "percentage"),
        (Entry("matching", "Q", (Line("a", partner="1"), Line("b"))), "partner"),
    ],
)
def test_a_question_that_cannot_be_graded_is_refused(entry, message):
    with pytest.raises(Refusal, match=message):
        read_entry(entry)
