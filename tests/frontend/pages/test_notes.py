import re
from datetime import UTC, datetime

import pytest

from learners.api import courses
from tests.cast import CELLS
from textbook.api import editions
from textbook.formats.books import read_book

MEMBRANE = "/courses/biology/read/cells/the-membrane"
NOTES = "/courses/biology/notes"
QUOTE = "cell membrane is a thin layer of fat that surrounds every cell"


@pytest.fixture
def client(client, student):
    client.force_login(student.user)
    return client


@pytest.fixture
def mark(client, book):
    def mark(quote, note="", start=0):
        section = book.sections.get(key="the-membrane")
        form = {"passage": section.passages.first().pk, "quote": quote, "start": start}
        address, script = f"{NOTES}/on/{section.pk}/", {"X-Requested-With": "fetch"}
        return client.post(address, form | {"note": note}, headers=script)

    return mark


@pytest.fixture
def revise(book, tmp_path):
    def revise(old, new):
        (tmp_path / "cells.md").write_text(re.sub(old, new, CELLS.read_text()))
        editions.store_edition(read_book(tmp_path / "cells.md"), book)

    return revise


def marked(client):
    return "".join(re.findall(r'data-highlight="\d+">([^<]*)', client.get(MEMBRANE).text))


@pytest.mark.parametrize(
    ("old", "new", "now"),
    [
        ("The \\*\\*cell membrane", "To begin. The **cell membrane", QUOTE),
        ("thin layer", "fine layer", QUOTE.replace("thin", "fine")),
        ("every cell. It", "every cell.\n\nIt", QUOTE),
        ("may leave.\n\nSmall", "may leave. Small", QUOTE),
    ],
)
def test_a_highlight_follows_its_words_into_a_new_edition(client, mark, revise, old, new, now):
    mark(QUOTE)
    assert marked(client) == QUOTE
    revise(old, new)
    assert marked(client) == now


def test_a_note_whose_passage_is_gone_is_still_listed_and_exported(client, mark, revise):
    mark(QUOTE, "Like a doorman")
    revise(r"The \*\*cell membrane.*", "")
    assert marked(client) == ""
    for address in (f"{NOTES}/", f"{NOTES}.md", f"{NOTES}.csv"):
        text = client.get(address).text
        assert all(words in text for words in (QUOTE, "Like a doorman", "No longer in the book"))


def test_the_right_one_of_repeated_words_is_marked_and_only_once(client, mark):
    mark("what may", start=80)
    mark("what may", start=80)
    assert marked(client) == "what may"
    assert "what may</mark> leave" in client.get(MEMBRANE).text


def test_marking_again_adds_each_note_once_even_if_another_holds_its_words(mark, student):
    for note in ("not on the exam", "on the exam", "on the exam", "", "not on the exam"):
        mark(QUOTE, note)
    assert student.highlights.get().note == "not on the exam\n\non the exam"


def test_the_export_dates_a_note_by_the_courses_clock(client, mark, student):
    mark(QUOTE)
    courses.describe_course(student.course, "Biology", "Asia/Taipei")
    student.highlights.update(at=datetime(2025, 3, 1, 16, 30, tzinfo=UTC))
    assert ",2025-03-02," in client.get(f"{NOTES}.csv").text


def test_a_note_stays_text(client, mark):
    mark(QUOTE, "=1+1 <b>x</b>")
    assert "<b>x" not in client.get(MEMBRANE).text
    assert r"\<b>x" in client.get(f"{NOTES}.md").text
    assert ",=1+1" not in client.get(f"{NOTES}.csv").text


@pytest.mark.parametrize(("quote", "note"), [("elsewhere", ""), ("", " "), (QUOTE, "x" * 10_001)])
def test_what_cannot_be_kept_is_refused(mark, student, quote, note):
    assert mark(quote, note).status_code == 422
    assert not student.highlights.exists()


def test_notes_are_their_writers_alone(client, mark, student, instructor):
    mark(QUOTE, "Like a doorman")
    address = f"{NOTES}/{student.highlights.get().pk}/"
    client.force_login(instructor.user)
    assert "doorman" not in client.get(MEMBRANE).text + client.get(f"{NOTES}.md").text
    assert client.post(address, {"remove": "yes"}).status_code == 404
    client.force_login(student.user)
    assert "A gate" in client.post(address, {"note": "A gate"}, follow=True).text
    client.post(address, {"remove": "yes"})
    assert marked(client) == ""
