"""No change to a book moves assigned work into a chapter that its course leaves out."""

from dataclasses import replace

import pytest

from learners.api import courses
from recommender.api import authoring, publishing
from tests.cast import CELLS, answer, find_question
from tests.homework import assign, finish, points
from textbook.errors import Refusal
from textbook.formats import data
from textbook.formats.books import read_book

FAT = "mostly made of"


@pytest.fixture(autouse=True)
def leave_out_the_last_chapter(course, book):
    courses.set_reading(course, [book], [book.chapters.get(title="Moving things").pk])


def bank_for(section):
    question = data.Question("q1", "open", "<p>What is fuel?</p>", "What is fuel?", section=section)
    return data.Bank([question])


def move_question(edition):
    edition.questions[0] = replace(edition.questions[0], section=edition.sections[-1].key)


def move_section(edition):
    edition.chapters[2].sections.append(edition.chapters[1].sections.pop())


@pytest.mark.parametrize("move", [move_question, move_section])
def test_an_edition_is_refused_until_the_assignment_has_gone(course, book, student, move):
    week, edition = assign(course, FAT, read=["Energy"]), read_book(CELLS)
    answer(student, FAT)
    finish(student, "Energy")
    publishing.publish_edition(edition, [], book)
    move(edition)
    with pytest.raises(Refusal, match="“Week 1” in Biology"):
        publishing.publish_edition(edition, [], book)
    assert points(student, week) == 2
    week.delete()
    publishing.publish_edition(edition, [], book)


def test_a_bank_moves_an_assigned_question_only_within_the_course(course, book):
    authoring.import_bank(book, bank_for("Energy"))
    assign(course, "fuel")
    authoring.import_bank(book, bank_for("The membrane"))
    with pytest.raises(Refusal, match="What is fuel"):
        authoring.import_bank(book, bank_for("Pumps"))
    assert find_question(course, "fuel").section.title == "The membrane"


def test_an_edition_does_not_leave_an_assigned_question_to_the_ranker(course, book):
    authoring.import_bank(book, bank_for("Energy"))
    assign(course, "fuel")
    edition = read_book(CELLS)
    dropped = edition.chapters[1].sections.pop()
    edition.questions = [q for q in edition.questions if q.section != dropped.key]
    with pytest.raises(Refusal, match="What is fuel"):
        publishing.publish_edition(edition, [], book)
