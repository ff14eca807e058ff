"""Reports of bad questions, and withdrawals. Neither reaches beyond its own course."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from learners.api import answers, courses
from learners.api.library import list_taught
from learners.models import Course, Enrolment, Report, User
from textbook.errors import Refusal
from textbook.models import Question

LONGEST_REPORT = 2000
MOST_WITHDRAWN = 5  # by one student's unsettled reports


@transaction.atomic
def report_question(enrolment: Enrolment, question: Question, text: str) -> Report:
    """A second report replaces the first. A student's first few withdraw a generated question."""
    if len(text) > LONGEST_REPORT:
        raise Refusal(f"Keep the report under {LONGEST_REPORT:,} characters.")
    if "\0" in text:
        raise Refusal("The report holds a character that is not text.")
    answers.lock_answers(enrolment)
    withdrawing = enrolment.reports.filter(settled=False, question__withdrawn_from=enrolment.course)
    if not enrolment.is_staff and withdrawing.count() < MOST_WITHDRAWN:
        withdraw_questions(enrolment.course, [question.pk])
    report, _ = Report.objects.update_or_create(
        enrolment=enrolment, question=question, defaults={"text": text.strip(), "settled": False}
    )
    return report


def withdraw_questions(course: Course, ids: Collection[int]) -> int:
    """Hides generated questions until they are reviewed, unless an instructor vouches for them."""
    offered = courses.list_questions(course).filter(pk__in=ids, origin=Question.Origin.GENERATED)
    undecided = list(offered.filter(approved=False, edited=False))
    course.withdrawn.add(*undecided)
    return len(undecided)


@transaction.atomic
def settle_report(report: Report) -> None:
    """The question comes back once the course's last report on it is settled."""
    course, rows = report.enrolment.course, Report.objects.filter(question=report.question_id)
    rows.filter(pk=report.pk).update(settled=True)
    if not rows.filter(enrolment__in=courses.list_students(course), settled=False).exists():
        course.withdrawn.remove(report.question_id)


def close_review(reviewer: User, ids: Collection[int]) -> None:
    """After a decision on the book's own questions, none of them awaits review in any course.

    Other instructors have yet to read their students' reports, so those stay open.
    """
    Course.withdrawn.through.objects.filter(question__in=ids).delete()
    list_open_reports(reviewer).filter(question__in=ids).update(settled=True)


def list_open_reports(viewer: User) -> QuerySet[Report]:
    """A student's report is for their own course's instructors, whoever else has the book."""
    return Report.objects.filter(settled=False, enrolment__course__in=list_taught(viewer))
