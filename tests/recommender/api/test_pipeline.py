"""A book that changes while something else is under way."""

from dataclasses import replace

from learners.api import contents
from recommender.api import authoring, pipeline, teaching
from tests.cast import CELLS, run_jobs
from textbook.api import editions, generated, imports
from textbook.formats.books import read_book
from textbook.formats.data import Bank


def drop_pumps(book):
    edition = read_book(CELLS)
    gone = next(section for section in edition.sections if section.title == "Pumps")
    next(chapter for chapter in edition.chapters if gone in chapter.sections).sections.remove(gone)
    edition.questions = [question for question in edition.questions if question.section != gone.key]
    editions.store_edition(edition, book)


def test_a_question_is_not_placed_in_a_section_that_was_dropped_meanwhile(book):
    pump = next(q for q in read_book(CELLS).questions if "sodium pump? " in q.text)
    imports.store_bank(book, Bank([replace(pump, key="again", section=None)]))
    editions_to_come = [drop_pumps]

    def progress(step, done):
        if step == "Placing questions" and editions_to_come:
            editions_to_come.pop()(book)

    pipeline.refresh_book(book.pk, progress)
    assert not editions_to_come
    assert not book.questions.get(origin="bank").section.retired


def test_a_question_that_is_brought_back_leaves_its_dropped_section(book, instructor):
    question = generated.list_generated(book).filter(section__title="Pumps")[0]
    authoring.review_questions(instructor.user, book, [question.pk], False)
    drop_pumps(book)
    run_jobs()
    authoring.review_questions(instructor.user, book, [question.pk], True)
    run_jobs()
    assert not book.questions.filter(retired=False, section__retired=True).exists()


def test_contents_read_while_a_chapter_was_left_out_are_not_kept(course, book):
    held = contents.load_contents(course)
    teaching.choose_reading(course, [book], [book.chapters.get(title="Moving things").pk])
    assert len(held.sections) == 3
    teaching.choose_reading(course, [book], [])
    assert len(contents.load_contents(course).sections) == 5
