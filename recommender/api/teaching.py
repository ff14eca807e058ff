"""An instructor's steps that reach down through the layers."""

from collections.abc import Collection, Iterable
from datetime import date

from django.db import transaction

from learners.api import answers, assignments, courses, mastery
from learners.models import Course, Enrolment, Group, User
from recommender.api import pipeline, replaying
from recommender.models import Pin
from textbook.errors import Refusal
from textbook.models import Book


@transaction.atomic
def open_course(
    instructor: User, title: str, reading: Iterable[Book], time_zone: str = "UTC"
) -> Course:
    course = courses.create_course(instructor, title, reading, time_zone=time_zone)
    pipeline.queue_course(course)
    return course


@transaction.atomic
def choose_reading(course: Course, books: Collection[Book], left_out: Collection[int]) -> None:
    courses.set_reading(course, books, left_out)
    pipeline.queue_course(course)


@transaction.atomic
def copy_course(
    course: Course, instructor: User, title: str, first_due: date | None = None
) -> Course:
    """A new term: how the course is taught, and nothing of who took it."""
    copy = open_course(instructor, title, course.books.all(), course.time_zone)
    copy.left_out.set(course.left_out.all())
    Group.objects.bulk_create(Group(course=copy, name=group.name) for group in course.groups.all())
    Pin.objects.bulk_create(
        Pin(course=copy, question_id=pin.question_id, section_id=pin.section_id, hidden=pin.hidden)
        for pin in course.pins.all()
    )
    assignments.copy_assignments(course, copy, first_due)
    return copy


@transaction.atomic
def clear_trial(enrolment: Enrolment) -> None:
    """Forgets what one of the staff answered and read. Their time as a student, if any, stays."""
    if not enrolment.is_staff:
        raise Refusal("Only the answers of instructors and assistants are trials.")
    answers.lock_answers(enrolment)
    tried, visits = enrolment.answers.all(), enrolment.visits.all()
    if since := enrolment.promoted_at:
        tried = tried.filter(at__gte=since)
        visits = visits.filter(at__gte=since).exclude(finished_at__lt=since)
    tried.delete()
    visits.delete()
    enrolment.reviews.all().delete()
    course = enrolment.course
    replaying.replay_student(
        enrolment, replaying.load_templates(course), mastery.load_tracer(course)
    )
