"""Setting work for the cast, and moving what they did into the past."""

from datetime import timedelta

from django.utils import timezone

from learners.api import assignments, courses, gradebook, homework, visits
from learners.models import Assignment
from tests.cast import find_question


def in_days(days):
    return timezone.now() + timedelta(days=days)


def find_section(course, title):
    return courses.list_sections(course).get(title=title)


def assign(course, *questions, read=(), days=1, **fields):
    """An assignment of the questions that have these words, due in so many days."""
    row = Assignment(**{"course": course, "title": "Week 1", "due_at": in_days(days)} | fields)
    assignments.save_assignment(
        row,
        [find_section(course, title).pk for title in read],
        [find_question(course, words).pk for words in questions],
    )
    return row


def finish(student, title):
    visits.record_visit(student, find_section(student.course, title), finished=True)


def points(student, assignment):
    """The student's points, which their own page, its lines and the gradebook must agree on."""
    own = homework.get_homework(student, assignment).grade.points
    marks = homework.mark_reading(student, assignment)
    marks += homework.mark_questions(student, assignment)
    assert round(sum(mark.points for mark in marks), 2) == own
    _, rows = gradebook.tabulate_gradebook(student.course)
    [row] = [row for row in rows if row[1] == student.user.username]
    assert row[3 + list(student.course.assignments.all()).index(assignment)] == own
    return own
