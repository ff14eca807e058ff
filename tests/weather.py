"""A second course, on a book that has no questions of its own."""

from pathlib import Path

from learners.api import accounts, courses
from recommender.api import answering, pipeline
from tests.cast import PASSWORD, enrol, values_for
from textbook.api import editions
from textbook.formats.books import read_book
from textbook.models import Question

WEATHER = Path(__file__).with_name("weather.md")


def join_weather(path=WEATHER):
    """A student of a new course, `weather`."""
    book = editions.store_edition(read_book(path))
    owner = accounts.create_account("wanda", "Wanda Weather", PASSWORD, is_instructor=True)
    course = courses.create_course(owner, "Weather", [book])
    pipeline.refresh_book(book.pk)
    return enrol(course, "Lee Learner")


def section_called(enrolment, title):
    return courses.list_sections(enrolment.course).get(title=title)


def questions_on(concept):
    rows = Question.objects.filter(retired=False, tags__isnull=False)
    return [row for row in rows if [key for key, _ in row.tags.concepts] == [concept]]


def respond(enrolment, question, right=True):
    values = values_for(enrolment, question)
    if not right:
        is_choice = question.wording.kind == "choice"
        values = [str((int(values[0]) + 1) % 4)] if is_choice else [*values[1:], values[0]]
        values = ["no idea"] if question.wording.kind == "short" else values
    return answering.submit_answer(enrolment, question.pk, values).question
