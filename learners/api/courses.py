"""Courses, who is in them, and what they read."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.crypto import get_random_string

from learners.models import Course, Enrolment, User
from textbook.errors import Refusal
from textbook.models import Book, Question, Section
from textbook.slugs import free_slug, get_by_slug

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look like another


@transaction.atomic
def create_course(instructor: User, title: str, books: Iterable[Book], slug: str = "") -> Course:
    slug = free_slug(Course, slug or title, "course")
    course = Course.objects.create(slug=slug, title=title, code=make_code())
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
    return Enrolment.objects.get_or_create(course=course, user=user)[0]


def revise_course(course: Course) -> None:
    """Marks the course's shortlists as out of date."""
    Course.objects.filter(pk=course.pk).update(revision=F("revision") + 1)


def list_enrolments(user: User) -> QuerySet[Enrolment]:
    return (
        user.enrolments.filter(removed=False)
        .select_related("course")
        .order_by("course__title", "pk")
    )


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
    questions = questions.filter(withdrawn=False).exclude(
        section__chapter__in=course.left_out.all()
    )
    return questions.select_related("wording", "book")
