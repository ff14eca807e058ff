"""Courses, who is in them, and what they read."""

import re
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.crypto import get_random_string

from learners.api import clock
from learners.models import Course, Enrolment, User
from textbook.errors import Refusal
from textbook.models import Book, Chapter, Question, Section
from textbook.prepared import prepared_row
from textbook.slugs import free_slug, get_by_slug

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look like another


@transaction.atomic
def create_course(
    instructor: User, title: str, books: Iterable[Book], slug: str = "", time_zone: str = "UTC"
) -> Course:
    course = Course.objects.create(
        slug=free_slug(Course, slug or title, "course"),
        title=title,
        code=make_code(),
        time_zone=clock.check_zone(time_zone),
    )
    course.books.set(books)
    Enrolment.objects.create(course=course, user=instructor, role=Enrolment.Role.INSTRUCTOR)
    return course


def make_code() -> str:
    return get_random_string(8, _CODE_LETTERS)


def get_course(slug: str | None) -> Course:
    return get_by_slug(Course, slug)


def get_course_by_code(typed: str) -> Course:
    """Takes the code in any letter case or spacing, or the whole link."""
    code = re.sub(r"[^A-Z0-9]", "", typed.strip().rstrip("/").rpartition("/")[2].upper())
    if course := Course.objects.filter(code=code).first():
        return course
    raise Refusal("No course has that code. Check it with your instructor.")


def join_course(user: User, course: Course) -> Enrolment:
    check_open(course)
    enrolment, _ = Enrolment.objects.get_or_create(course=course, user=user)
    if enrolment.removed:
        raise Refusal("You were removed from this course. Its instructor can let you back in.")
    return enrolment


def check_open(course: Course) -> None:
    if course.archived:
        raise Refusal("This course is archived, so it takes no new students or answers.")


def renew_code(course: Course) -> None:
    course.code = make_code()
    course.save(update_fields=["code"])


def describe_course(course: Course, title: str, time_zone: str) -> None:
    """Its address stays, and so does the instant of each due date."""
    course.title, course.time_zone = title, clock.check_zone(time_zone)
    course.save(update_fields=["title", "time_zone"])


def set_archived(course: Course, archived: bool) -> None:
    course.archived = archived
    course.save(update_fields=["archived"])


def list_chapters(books: Iterable[Book]) -> QuerySet[Chapter]:
    return Chapter.objects.filter(book__in=books, retired=False).select_related("book")


@transaction.atomic
def set_reading(course: Course, books: Collection[Book], left_out: Collection[int]) -> None:
    """Refuses to drop a chapter that is assigned, as that would change grades unnoticed."""
    chapters = list_chapters(books)
    if not set(chapters.values_list("pk", flat=True)).issuperset(left_out):
        raise Refusal("Only a chapter of the course’s books can be left out.")
    if not chapters.exclude(pk__in=left_out).exists():
        raise Refusal("A course must teach at least one chapter.")
    dropped = list_sections(course).exclude(chapter__in=chapters.exclude(pk__in=left_out))
    for link in ("sections", "questions__section"):
        if assignment := course.assignments.filter(**{f"{link}__in": dropped}).first():
            raise Refusal(
                f"The assignment “{assignment}” uses a chapter that you are leaving out. "
                "Change that assignment first."
            )
    course.books.set(books)
    course.left_out.set(left_out)


def revise_course(course: Course) -> None:
    """Marks the course's shortlists as out of date."""
    Course.objects.filter(pk=course.pk).update(revision=F("revision") + 1)


def list_enrolments(user: User) -> QuerySet[Enrolment]:
    return (
        user.enrolments.filter(removed=False)
        .select_related("course")
        .order_by("course__title", "pk")
    )


@prepared_row
def find_enrolment(user: User, course: str) -> QuerySet[Enrolment]:
    return list_enrolments(user).filter(course__slug=course)


def list_students(course: Course) -> QuerySet[Enrolment]:
    students = course.enrolments.filter(role=Enrolment.Role.STUDENT, removed=False)
    return students.select_related("user").order_by("user__name", "pk")


def list_sections(course: Course) -> QuerySet[Section]:
    """What the course reads, in order."""
    sections = Section.objects.filter(book__courses=course, retired=False)
    sections = sections.exclude(chapter__in=course.left_out.all())
    return sections.select_related("chapter", "book").defer("terms")


def list_questions(course: Course) -> QuerySet[Question]:
    """What its students may answer."""
    questions = Question.objects.filter(book__courses=course, retired=False, section__isnull=False)
    questions = questions.exclude(withdrawn_from=course).exclude(
        section__chapter__in=course.left_out.all()
    )
    return questions.select_related("wording", "book")


@prepared_row
def find_question(course: Course, pk: int) -> QuerySet[Question]:
    return list_questions(course).filter(pk=pk)
