"""The fixed cast: one course on the book in cells.md, and the people in and around it."""

from pathlib import Path

import pytest

from learners.api import accounts, answers, courses
from learners.grading.scores import find_right_answer
from learners.grading.submissions import write_submission
from recommender.api import answering, jobs, pipeline
from recommender.models import Job
from textbook.api import editions
from textbook.formats.books import read_book

CELLS = Path(__file__).with_name("cells.md")
PASSWORD = "correct horse battery"


@pytest.fixture
def book(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    return editions.store_edition(read_book(CELLS))


@pytest.fixture
def course(book):
    owner = accounts.create_account("ines", "Ines Instructor", PASSWORD, is_instructor=True)
    owner.books.add(book)
    course = courses.create_course(owner, "Biology", [book])
    pipeline.refresh_book(book.pk)
    book.refresh_from_db()
    course.refresh_from_db()
    return course


@pytest.fixture
def instructor(course):
    """Like `student` and `classmate`, an enrolment."""
    return course.enrolments.get(role="instructor")


@pytest.fixture
def student(course):
    return enrol(course, "Sam Student")


@pytest.fixture
def classmate(course):
    return enrol(course, "Cleo Classmate")


@pytest.fixture
def outsider(db):
    """An approved instructor who has nothing to do with the course."""
    return accounts.create_account("otto", "Otto Outsider", PASSWORD, is_instructor=True)


def enrol(course, name):
    return courses.join_course(accounts.create_account(name.split()[0], name, PASSWORD), course)


def find_question(course, words):
    return courses.list_questions(course).get(wording__text__contains=words)


def values_for(enrolment, question, *texts):
    """What this student's form sends for the options with these texts, or for typed ones."""
    content, layout = question.as_data(), answers.lay_out_wording(enrolment, question.wording)
    if not texts:
        return write_submission(content, layout, find_right_answer(content))
    if layout.blanks:
        return list(texts)
    shown = [content.options[index].text for index in layout.options]
    return [str(shown.index(text)) for text in texts]


def answer(enrolment, words, *texts, **options):
    """Answers the question that has these words; rightly, if no texts are given."""
    question = find_question(enrolment.course, words)
    values = values_for(enrolment, question, *texts)
    return answering.submit_answer(enrolment, question.pk, values, **options)


def run_jobs():
    """Does what the worker would, where a test's transaction hides the jobs from a real one."""
    while job := Job.objects.filter(state="waiting").first():
        jobs.run_job(job.pk)
        job.refresh_from_db()
        assert job.state == "done", job.error
