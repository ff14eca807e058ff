import re
import shutil
from collections import Counter

import pytest

from textbook.formats.books import SeveralBooks, read_book
from textbook.formats.data import Term

COLLECTION = """<collection xmlns="http://cnx.rice.edu/collxml" xmlns:md="http://cnx.rice.edu/mdml">
<metadata><md:title>Tea</md:title><md:slug>{}</md:slug>
<md:license url="http://creativecommons.org/licenses/by-nc/4.0/"/></metadata>
<content><subcollection><md:title>Unit</md:title><content><subcollection><md:title>Leaves</md:title>
<content><module document="m1"/><module document="m2"/></content>
</subcollection></content></subcollection></content></collection>"""
OPTIONS = """<list list-type="enumerated" number-style="lower-alpha">
<item>green</item><item>black</item><item>white</item></list>"""


@pytest.fixture
def repository(tmp_path):
    def write(content, glossary=""):
        folder = tmp_path / "tea"
        (folder / "modules/m1").mkdir(parents=True)
        (folder / "tea.collection.xml").write_text(COLLECTION.format("tea"))
        (folder / "modules/m1/index.cnxml").write_text(
            '<document xmlns="http://cnx.rice.edu/cnxml"><title>Picking</title>'
            f"<content><para>Tea grows.</para>{content}</content>{glossary}</document>"
        )
        return folder

    return write


def exercise(problem, solution=""):
    solution = solution and f"<solution><para>{solution}</para></solution>"
    return f"<exercise><problem><para>{problem}</para></problem>{solution}</exercise>"


def test_a_module_keeps_its_figures_tables_notes_and_terms(repository):
    folder = repository(
        """<para>See <link target-id="f"/> on <term>flushes</term><footnote>Aside.</footnote></para>
        <figure id="f"><media alt="A bush"><image src="bush.png"/></media>
        <caption>Bush</caption></figure>
        <table><tgroup><colspec colname="a"/><colspec colname="b"/><tbody>
        <row><entry namest="a" nameend="b" morerows="1">Wide</entry></row></tbody></tgroup></table>
        <note class="os-teacher"><para>The answer is B.</para></note>
        <section class="references"><title>References</title><para>Lu Yu.</para></section>""",
        "<glossary><definition><term>flush</term><meaning>New leaves</meaning>"
        "</definition></glossary>",
    )
    book = read_book(folder)
    [section] = book.body
    html = "".join(passage.html for passage in section.passages)
    assert [(c.title, c.matter) for c in book.chapters] == [
        ("Leaves", "body"),
        ("References", "back"),
    ]
    assert re.search(r'<a href="section:m1#bk-f"[^>]*>Figure 1.1</a>', html)
    assert '<span class="missing-picture">A bush</span>' in html
    assert '<td colspan="2" rowspan="2">Wide' in html
    assert section.passages[-1].text == "1. Aside."
    assert "answer is B" not in html
    assert Term("flush", "New leaves") in section.terms
    assert book.licence == "CC BY-NC 4.0"
    assert len(book.skipped) == 3  # the module m2, the teacher's note and the picture
    assert read_book(type(folder)(shutil.make_archive(folder, "zip", folder.parent, "tea"))) == book


@pytest.mark.parametrize(
    ("problem", "solution", "kind", "right"),
    [
        (f"Which? {OPTIONS}", "B", "choice", ["black"]),
        (f"Which? {OPTIONS}", "b. Black", "choice", ["black"]),
        (f"Which? {OPTIONS}", "A and C", "multiple", ["green", "white"]),
        (f"Which? {OPTIONS}", "E", "open", []),
        (f"Which? {OPTIONS}", "", "open", []),
        (f"Sort these. {OPTIONS}", "C, A, B", "open", []),
        (f"Price each. {OPTIONS}", "b. 12", "open", []),
        (f"Price each. {OPTIONS}", "12", "open", []),
        ("Tea is a leaf.", "true", "truefalse", ["True"]),
        ("Tea is a ____.", "leaf (or bud)", "short", ["leaf", "bud"]),
        ("____ grows in ____.", "tea, Assam", "short", ["tea", "Assam"]),
        ("We pick ____ and ____.", "buds and tips", "short", ["buds", "tips", "tips", "buds"]),
        ("Tea is a ____.", "leaf, bud, or tip", "open", []),
        ("How many?", "1,200", "numeric", ["1,200"]),
        ("How many?", "10<sup>2</sup>", "open", []),
        ("How many? Explain.", "12", "open", []),
    ],
)
def test_a_solution_is_a_key_only_where_it_is_clear(repository, problem, solution, kind, right):
    book = read_book(repository(exercise(problem, solution)))
    [question] = book.questions
    assert (question.kind, question.right_answers, question.section) == (kind, right, "m1")
    assert bool(question.explanation) == (kind == "open" and bool(solution))
    assert book.body[0].text == "Tea grows."


def test_a_number_is_right_if_it_rounds_to_the_printed_one(repository):
    [question] = read_book(repository(exercise("Find p.", "–0.125"))).questions
    assert (question.options[0].low, question.options[0].high) == (-0.1255, -0.1245)


def test_matching_pairs_follow_the_letters(repository):
    rows = [("___sencha", "A. India"), ("___assam", "B. Japan"), ("", "C. Peru")]
    cells = "".join(f"<row><entry>{a}</entry><entry>{b}</entry></row>" for a, b in rows)
    table = f"Match. <table><tgroup><tbody>{cells}</tbody></tgroup></table>"
    [question] = read_book(repository(exercise(table, "B, A"))).questions
    pairs = [(option.text, option.partner) for option in question.options]
    assert pairs == [("sencha", "Japan"), ("assam", "India"), ("", "Peru")]


def test_shared_stems_travel_with_their_exercises_and_worked_examples_stay(repository):
    book = read_book(
        repository(
            f"<example>{exercise('Worked?', 'Like so.')}</example>"
            '<section class="practice"><title>Practice</title>'
            '<para>For the next two exercises:</para><para id="cups">Six cups.</para>'
            + "".join(map(exercise, ("One?", "Two?", "Three?", 'See <link target-id="cups"/>.')))
            + "</section>"
        )
    )
    assert ["Six cups" in question.text for question in book.questions] == [True, True, False, True]
    assert book.body[0].text == "Tea grows.\n\nExample 1.1 Worked? Solution Like so."


def test_an_exercise_brings_the_one_that_it_builds_on_but_no_box(repository):
    box = '<note class="lab"><para>Brew it.</para></note>'
    exercises = exercise("Six cups.", "Secret.") + exercise("Double the previous exercise.")
    book = read_book(repository(f'<section class="practice">{box}{exercises}</section>'))
    assert book.questions[1].text == "Six cups. Double the previous exercise."
    assert book.body[0].text == "Tea grows.\n\nLab Brew it."


def test_a_bundle_names_its_books(repository):
    folder = repository("")
    (folder / "more.collection.xml").write_text(COLLECTION.format("more-tea"))
    with pytest.raises(SeveralBooks, match="more-tea, tea") as refusal:
        read_book(folder)
    assert refusal.value.choices == {"more-tea": "Tea", "tea": "Tea"}
    assert read_book(folder, "more-tea").slug == "more-tea"


@pytest.mark.parametrize(
    ("folder", "collection", "chapters", "sections", "choices"),
    [
        ("psychology", None, 16, 104, 311),
        ("sociology", None, 21, 95, 371),
        ("microbiology", None, 26, 153, 441),
        ("physics", None, 23, 98, 0),
        ("economics-bundle", "principles-economics-3e", 34, 176, 0),
        ("statistics-bundle", "introductory-statistics-2e", 13, 93, 42),
    ],
)
def test_openstax_books_give_their_counts(
    test_data, folder, collection, chapters, sections, choices
):
    book = read_book(test_data / "openstax" / folder, collection)
    assert Counter(chapter.matter for chapter in book.chapters)["body"] == chapters
    assert (book.chapters[0].title, book.chapters[0].matter) == ("Preface", "front")
    assert len(book.body) == sections
    assert Counter(question.kind for question in book.questions)["choice"] == choices
    assert book.licence == "CC BY 4.0"
    pages = {s.key: "".join(p.html for p in s.passages) for s in book.sections}
    for key, anchor in re.findall(r'href="section:([\w-]+)#([\w-]+)"', "".join(pages.values())):
        assert f'id="{anchor}"' in pages[key]
