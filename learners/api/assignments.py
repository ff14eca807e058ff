"""What a course's students must do, and by when."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from learners.api import clock, courses
from learners.models import Assignment, Course, Enrolment, Extension
from textbook.errors import Refusal
from textbook.models import Book, Question, Section
from textbook.prepared import prepared

MOST_READING_POINTS = 100


def list_assignable_questions(course: Course) -> QuerySet[Question]:
    """Generated questions are practice, and never count for a grade."""
    return courses.list_questions(course).exclude(origin=Question.Origin.GENERATED)


def list_assigned_sections(assignment: Assignment) -> QuerySet[Section]:
    return courses.list_sections(assignment.course).filter(assignments=assignment)


def list_assigned_questions(assignment: Assignment) -> QuerySet[Question]:
    rows = list_assignable_questions(assignment.course).filter(assignments=assignment)
    return rows.order_by("book_id", "section__position", "position", "pk")


def list_own_assignments(enrolment: Enrolment) -> QuerySet[Any]:
    """Each has `own_due_at`, which allows for this student's extension."""
    return _with_own_due_dates(enrolment.user_id).filter(course=enrolment.course_id)


def _with_own_due_dates(user_id: int) -> QuerySet[Any]:
    extended = Extension.objects.filter(assignment=OuterRef("pk"), enrolment__user=user_id)
    due = Greatest("due_at", Coalesce(Subquery(extended.values("due_at")), "due_at"))
    return Assignment.objects.annotate(own_due_at=due).order_by("own_due_at", "pk")


def find_due(
    assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> set[tuple[int, int]]:
    """The ids of each student and assignment where that student's own due date has passed."""
    now = timezone.now()
    past = [assignment.pk for assignment in assignments if assignment.due_at <= now]
    running = Extension.objects.filter(assignment__in=past, due_at__gt=now)
    pairs = {(student.pk, assignment) for student in students for assignment in past}
    return pairs.difference(running.values_list("enrolment", "assignment"))


def find_seals(enrolment: Enrolment, question_ids: Collection[int]) -> dict[int, datetime]:
    """Until when the keys of these questions are kept from this person, by question id.

    Courses share a book's questions, so every course in which they are a student has a say.
    """
    now, dates = timezone.now(), _list_due_dates(enrolment.user_id, question_ids)
    return {pk: due for pk, due in dates if due > now}  # the latest comes last, and wins


@prepared
def _list_due_dates(user_id: int, ids: Collection[int]) -> QuerySet[Any]:
    taken = Enrolment.objects.filter(user=user_id, role=Enrolment.Role.STUDENT, removed=False)
    rows = _with_own_due_dates(user_id).filter(course__in=taken.values("course"), questions__in=ids)
    return rows.values_list("questions", "own_due_at")


@transaction.atomic
def save_assignment(
    assignment: Assignment, sections: Collection[int], questions: Collection[int]
) -> None:
    """What has left the book stays linked, and counts again if a later edition restores it."""
    if not sections and not questions:
        raise Refusal("Choose at least one section or question.")
    course = assignment.course
    taught = set(courses.list_sections(course).values_list("pk", flat=True))
    assignable = set(list_assignable_questions(course).values_list("pk", flat=True))
    if not taught.issuperset(sections) or not assignable.issuperset(questions):
        raise Refusal("Only the sections and written questions that the course teaches can be set.")
    assignment.due_at = clock.place_time(course, assignment.due_at)
    assignment.save()
    assignment.sections.remove(*taught.difference(sections))
    assignment.sections.add(*sections)
    assignment.questions.remove(*assignable.difference(questions))
    assignment.questions.add(*questions)


@contextmanager
def guard_assignments(book: Book) -> Iterator[None]:
    """Undoes and refuses a change to the book that moves assigned work out of its course.

    Such work would stay in the book but stop counting, which would change grades unnoticed.
    """
    with transaction.atomic():
        before = set(_find_strays(book))
        yield
        for assignment, part in _find_strays(book):
            if (assignment, part) not in before:
                raise Refusal(
                    f"The assignment “{assignment}” in {assignment.course} uses “{part}”, which "
                    "could end up in a chapter that the course leaves out. "
                    "Change that assignment first, or teach the chapter."
                )


def _find_strays(book: Book) -> Iterator[tuple[Assignment, Section | Question]]:
    """A question that has no section is placed by the ranker, which may choose any chapter."""
    exposed = Assignment.objects.filter(course__books=book, course__left_out__book=book)
    for assignment in exposed.select_related("course").distinct():
        left_out = assignment.course.left_out.all()
        sections = assignment.sections.filter(chapter__in=left_out)
        questions = assignment.questions.filter(Q(section__chapter__in=left_out) | Q(section=None))
        for parts in (sections, questions):
            yield from ((assignment, part) for part in parts.filter(book=book, retired=False))


def extend_assignment(assignment: Assignment, student: Enrolment, due_at: datetime) -> Extension:
    due_at = clock.place_time(assignment.course, due_at)
    if due_at <= assignment.due_at:
        usual = clock.write_time(assignment.course, assignment.due_at)
        raise Refusal(f"An extension must end after the due date, {usual}.")
    extension, _ = assignment.extensions.update_or_create(
        enrolment=student, defaults={"due_at": due_at}
    )
    return extension


def end_extension(assignment: Assignment, student: Enrolment) -> None:
    assignment.extensions.filter(enrolment=student).delete()


def copy_assignments(source: Course, target: Course, first_due: date | None) -> None:
    """The first falls due on the given day, and the others keep their distance from it."""
    originals = list(source.assignments.prefetch_related("sections", "questions"))
    if not originals:
        return
    if first_due is None:
        raise Refusal("Say on which day the new term’s first assignment is due.")
    clock.check_year(first_due)
    days = first_due - clock.to_wall_time(source, originals[0].due_at).date()
    for original in originals:
        copy = target.assignments.create(
            title=original.title,
            due_at=clock.shift_time(source, original.due_at, days),
            reading_points=original.reading_points,
            second_credit=original.second_credit,
            late_credit=original.late_credit,
        )
        copy.sections.set(original.sections.all())
        copy.questions.set(original.questions.all())
