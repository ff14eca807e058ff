import copy
import io
import re
from contextlib import suppress

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import CELLS
from textbook.errors import Refusal
from textbook.formats.books import read_book
from textbook.formats.data import Book, Chapter, Passage, Section
from textbook.formats.outline.edits import Edit, apply_edits, keep_fitting, name_parts
from textbook.formats.trimming import trim_media

BOOK = read_book(CELLS)
CELL, MOVING = "Inside the cell", "Moving things"


def outline(book):
    return {chapter.title: [s.title for s in chapter.sections] for chapter in book.chapters}


def links(book):
    html = "".join(p.html for section in book.sections for p in section.passages)
    return re.findall(r'href="section:([\w-]+)#?([\w-]*)"', html)


def test_merging_keeps_the_title_as_a_heading_with_the_questions_and_terms():
    book = apply_edits(BOOK, [Edit("merge", CELL, "Energy")])
    (merged,) = book.chapters[1].sections
    assert [p.text for p in merged.passages if p.kind == "heading"] == ["Energy"]
    assert {"diffusion", "ATP"} <= {term.name for term in merged.terms}
    assert sum(question.section == merged.key for question in book.questions) == 6


def test_splitting_sends_each_question_and_term_after_its_text():
    edit = Edit("split", CELL, "The membrane", to="Drift", at="Small molecules")
    book = apply_edits(BOOK, [edit])
    first, second, _ = book.chapters[1].sections
    assert [[t.name for t in s.terms] for s in (first, second)] == [
        ["cell membrane"],
        ["diffusion"],
    ]
    assert [q.section for q in book.questions[:3]] == [first.key, "drift", "drift"]


def test_a_link_follows_its_section_through_a_merge_and_a_split():
    merges = [Edit("merge", CELL), Edit("merge", "Preface", "The membrane")]
    edits = [Edit("matter", "Preface", to="body"), *merges]
    assert links(apply_edits(BOOK, edits)) == [("preface", "bk-the-membrane")]
    edits.append(Edit("split", "Preface", "Preface", at="The membrane"))
    assert links(apply_edits(BOOK, edits)) == [("the-membrane", "")]


def test_leaving_out_takes_questions_and_links_along_and_says_so():
    book = apply_edits(BOOK, [Edit("leave-out", CELL, "The membrane")])
    assert (len(book.questions), links(book)) == (5, [])
    assert [item.where for item in book.skipped] == ["The membrane"]


def test_chapters_split_and_sections_of_one_title_are_told_apart():
    edits = [
        Edit("rename", CELL, "Energy", to="The membrane"),
        Edit("split", CELL, at="The membrane [2]", to="Power"),
    ]
    assert outline(apply_edits(BOOK, edits))["Power"] == ["The membrane"]


@pytest.mark.parametrize(
    "edit",
    [
        Edit("merge", CELL, "The membrane"),
        Edit("rename", CELL, to=" "),
        Edit("matter", CELL, to="middle"),
        Edit("language", to="English, mostly"),
        Edit("split", CELL, "Energy", at="No such words"),
        Edit("leave-out", "No such chapter"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(edit):
    with pytest.raises(Refusal):
        apply_edits(BOOK, [edit])


def test_the_last_body_chapter_stays():
    edits = [Edit("leave-out", CELL), Edit("leave-out", MOVING)]
    assert keep_fitting(BOOK, edits) == edits[:1]


@given(st.data())
def test_any_edits_leave_a_whole_book_and_the_original_untouched(data):
    before, book = copy.deepcopy(BOOK), BOOK
    for _ in range(6):
        name, chapter = data.draw(st.sampled_from(list(name_parts(book.chapters).items())))
        label, section = data.draw(st.sampled_from(list(name_parts(chapter.sections).items())))
        at = data.draw(st.sampled_from(section.passages)).key
        action = data.draw(st.sampled_from(["merge", "split", "leave-out"]))
        edits = [Edit(action, name, label, at=at), Edit(action, name, at=label)]
        with suppress(Refusal):
            book = apply_edits(book, [data.draw(st.sampled_from(edits))])
    html = {s.key: "".join(p.html for p in s.passages) for s in book.sections}
    assert len(html) == len(book.sections)
    assert all(question.section in html for question in book.questions)
    assert all(
        key in html and (not name or f'id="{name}"' in html[key]) for key, name in links(book)
    )
    assert before == BOOK


def test_what_is_left_out_leaves_the_pictures_and_the_original_pdf():
    pdf, saved = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(3):
        page = pdf.new_page(200, 200)
        page.insert_obj(pypdfium2.PdfObject(pypdfium2.raw.FPDFPageObj_CreateNewRect(0, 0, 9, 9)))
        pypdfium2.raw.FPDFPath_SetDrawMode(next(page.get_objects()), 1, 0)
        page.gen_content()
    pdf.save(saved)
    sections = [
        Section(f"s{n}", f"S{n}", [Passage("p", "figure", f'<img src="media:{n}.png">', "Text", n)])
        for n in (1, 2, 3)
    ]
    media = {"1.png": b"1", "2.png": b"2", "3.png": b"3", "0.pdf": saved.getvalue()}
    whole = Book("b", "B", [Chapter("C", "body", sections)], media=media, original="0.pdf")
    book = trim_media(apply_edits(whole, [Edit("leave-out", "C", "S2")]), whole)
    assert set(book.media) == {"1.png", "3.png", book.original}
    pages = pypdfium2.PdfDocument(book.media[book.original])
    assert [len(list(page.get_objects())) for page in pages] == [1, 0, 1]
