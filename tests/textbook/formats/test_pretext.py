from collections import Counter

import pytest

from tests.textbook.formats.uploads import html_of, outline, picture, read_zip, text_of
from textbook.errors import Refusal
from textbook.formats.books import read_book

XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'
ASK = "<statement><p>Which?</p></statement>"


def main(content, docinfo=""):
    book = f"<book><title>Life</title>{content}</book>"
    return f"<!-- A comment --><pretext {XI}><docinfo>{docinfo}</docinfo>{book}</pretext>"


def chapter(content, title="Cells"):
    section = f"<section><title>Walls</title><p>Stiff.</p>{content}</section>"
    return f"<chapter {XI}><title>{title}</title>{section}</chapter>"


@pytest.fixture
def read_exercise(tmp_path):
    return lambda xml: read_zip(tmp_path, {"a": main(chapter(f"<exercise>{xml}</exercise>"))})


def test_divisions_give_the_outline(tmp_path):
    content = """<frontmatter><preface><p>Hello.</p></preface></frontmatter>
        <part><title>Small</title><xi:include href="cells/all.ptx"/></part>
        <backmatter><appendix><title>Units</title><p>Metres.</p></appendix></backmatter>"""
    files = {"source/main.ptx": main(content), "project.ptx": "<project/>"}
    files["source/cells/all.ptx"] = chapter('<pre><xi:include href="../a.py" parse="text"/></pre>')
    book = read_zip(tmp_path, files | {"source/a.py": "a < b"})
    assert [outline(book, matter) for matter in ("front", "body", "back")] == [
        {"Preface": ["Preface"]},
        {"Cells": ["Walls"]},
        {"Units": ["Units"]},
    ]
    assert book.body[0].text == "Stiff.\n\na < b"


def test_formulas_figures_terms_and_references_are_kept(tmp_path):
    content = r"""<p>A <term>pore</term><idx>hole</idx> in <m>\sq{x}</m><fn>Rare.</fn>,
        see <xref ref="f"/>.</p>
        <figure xml:id="f"><caption>Pores</caption><image source="img/a"/></figure>"""
    macros = r"<macros>\newcommand{\sq}[1]{#1^2}</macros>"
    files = {"source/main.ptx": main(chapter(content), macros), "assets/img/a.png": picture()}
    book = read_zip(tmp_path, files)
    assert text_of(book) == "Stiff. A pore in x^2, see Figure 1.1. Rare. Figure 1.1. Pores"
    assert ([term.name for term in book.body[0].terms], len(book.media)) == (["pore"], 1)
    assert 'href="section:walls#bk-f"' in html_of(book)


def choice(text, correct="no"):
    parts = f"<statement><p>{text}</p></statement><feedback><p>On {text}.</p></feedback>"
    return f'<choice correct="{correct}">{parts}</choice>'


def blank(attributes, tests=""):
    statement = f"<statement><p>Which? <fillin {attributes}/></p></statement>"
    return f"{statement}<evaluation><evaluate>{tests}</evaluate></evaluation>"


def conditions(*patterns):
    checks = "".join(f'<condition string="{pattern}"/>' for pattern in patterns)
    return f"<statement><p>Which? <var/></p></statement><setup><var>{checks}</var></setup>"


@pytest.mark.parametrize(
    ("xml", "kind", "right"),
    [
        (f"{ASK}<choices>{choice('a')}{choice('b', 'yes')}</choices>", "choice", ["b"]),
        (
            f"{ASK}<choices>{choice('a', 'yes')}{choice('b', 'yes')}{choice('c')}</choices>",
            "multiple",
            ["a", "b"],
        ),
        ('<statement correct="no"><p>Which?</p></statement>', "truefalse", ["False"]),
        (blank('answer="wall"'), "short", ["wall"]),
        (conditions(r"^\s*([Ww]all|C\+\+)\s*$", "pore", ".*"), "short", ["wall", "C++"]),
        (blank('answer="4" mode="number"'), "numeric", ["4"]),
        (
            f"""{ASK}<cardsort><match><premise>a</premise><premise>b</premise>
            <response>1</response></match><match><response>2</response></match></cardsort>""",
            "matching",
            ["a 1", "b 1"],
        ),
        (
            f"""{ASK}<matching><premise ref="y">a</premise><premise ref="x">b</premise>
            <response xml:id="x">1</response><response xml:id="y">2</response></matching>""",
            "matching",
            ["a 2", "b 1"],
        ),
        (
            f"""{ASK}<blocks><block order="2"><cline>a</cline></block>
            <block correct="no"><cline>x</cline></block><block order="1">
            <choice><cline>y</cline></choice><choice correct="yes"><cline>b</cline></choice>
            </block></blocks>""",
            "ordering",
            ["a", "b"],
        ),
        (f'{ASK}<areas><p><area>a</area> <area correct="no">b</area></p></areas>', "choice", ["a"]),
        (f"{ASK}<response/>", "open", []),
    ],
)
def test_exercises_become_questions_and_leave_the_text(read_exercise, xml, kind, right):
    book = read_exercise(f"{xml}<solution><p>Because.</p></solution>")
    (question,) = book.questions
    assert (question.kind, question.right_answers, question.section) == (kind, right, "walls")
    assert question.text.startswith("Which?")
    assert "Because" not in question.html
    assert (question.explanation, text_of(book)) == ("<p>Because.</p>", "Stiff.")


def test_feedback_and_tolerance_are_kept(read_exercise):
    test = '<test><numcmp use-answer="yes" tolerance="0.1"/><feedback>Yes.</feedback></test>'
    (option,) = read_exercise(blank('answer="0.3"', test)).questions[0].options
    assert (option.low, option.high, option.weight, option.feedback) == (0.2, 0.4, 1, "Yes.")
    book = read_exercise(f"{ASK}<choices>{choice('a')}{choice('b', 'yes')}</choices>")
    assert [o.feedback for o in book.questions[0].options] == ["<p>On a.</p>", "<p>On b.</p>"]


def test_each_task_is_a_question_and_no_activity_shows_its_answer(tmp_path):
    tasks = (f"<task><statement><p>{n}?</p></statement><answer>Key</answer></task>" for n in "AB")
    activity = f"<activity><introduction><p>Look.</p></introduction>{''.join(tasks)}</activity>"
    book = read_zip(tmp_path, {"main.ptx": main(chapter(activity))})
    assert [question.text for question in book.questions] == ["Look. A?", "Look. B?"]
    assert text_of(book) == "Stiff."


@pytest.mark.parametrize(
    "xml",
    [
        "<webwork/>",
        conditions(r"\d+ cells"),
        blank('ansobj="x"'),
        blank('answer="1e999999999" mode="number"'),
        f"{ASK}<choices>{choice('a')}{choice('b')}</choices>",
    ],
)
def test_an_exercise_that_cannot_be_graded_is_listed_with_its_place(read_exercise, xml):
    book = read_exercise(xml)
    assert (book.questions, text_of(book)) == ([], "Stiff.")
    assert [skipped.where for skipped in book.skipped] == ["a, line 1"]


@pytest.mark.parametrize(
    "href", ["../private.txt", "{folder}/private.txt", "file://{folder}/private.txt"]
)
def test_an_include_never_leaves_the_upload(tmp_path, href):
    (tmp_path / "private.txt").write_text("Private")
    (tmp_path / "book").mkdir()
    include = f'<p><xi:include parse="text" href="{href.format(folder=tmp_path)}"/></p>'
    (tmp_path / "book/main.ptx").write_text(main(chapter(include)))
    book = read_book(tmp_path / "book")
    assert text_of(book) == "Stiff."
    assert "is not in the upload" in book.skipped[0].why


def test_includes_that_loop_or_multiply_are_refused(tmp_path):
    def including(name, times=1):
        return f"<p {XI}>" + f'<xi:include href="{name}.ptx"/>' * times + "</p>"

    start = {"main.ptx": main(chapter(including(0)))}
    with pytest.raises(Refusal, match="includes itself"):
        read_zip(tmp_path, start | {"0.ptx": including(1), "1.ptx": including(0)})
    with pytest.raises(Refusal, match="too many times"):
        read_zip(tmp_path, start | {f"{n}.ptx": including(n + 1, 10) for n in range(9)})


def test_cpp_for_python_programmers(test_data):
    book = read_book(test_data / "formats/books/pretext/cpp-for-python")
    assert (len(outline(book)), len(book.body)) == (8, 54)
    assert Counter(question.kind for question in book.questions) == Counter(
        choice=32, multiple=5, matching=25, ordering=3, short=2, numeric=1, open=2
    )
    assert "It stands for character input" not in text_of(book)


@pytest.mark.parametrize(
    "xml",
    [
        '<blocks><block>a</block><block>b</block>\n<block correct="no">x</block></blocks>',
        """<blocks><block>a</block><block><choice correct="yes">b</choice>
        <choice>x</choice></block></blocks>""",
        """<cardsort><match><premise>a</premise><premise>b</premise><response>1</response></match>
        <match><premise>x</premise></match></cardsort>""",
        """<matching><premise ref="r">a</premise><premise ref="r">b</premise>
        <premise>x</premise><response xml:id="r">1</response></matching>""",
    ],
)
def test_a_decoy_or_a_card_without_a_partner_is_listed(read_exercise, xml):
    book = read_exercise(ASK + xml)
    assert [option.text for option in book.questions[0].options] == ["a", "b"]
    assert [skipped.where for skipped in book.skipped] == ["a, line 2"]


def test_a_hint_is_kept_beside_a_solution(read_exercise):
    book = read_exercise(f"{ASK}<hint><p>Look.</p></hint><solution><p>That.</p></solution>")
    assert book.questions[0].explanation == "<p>Look.</p><p>That.</p>"
