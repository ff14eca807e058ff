"""An instructor's steps that reach down through the layers."""

from collections.abc import Iterable

from django.db import transaction

from learners.api import courses
from learners.models import Course, User
from recommender.api import pipeline
from textbook.models import Book


@transaction.atomic
def open_course(instructor: User, title: str, reading: Iterable[Book]) -> Course:
    course = courses.create_course(instructor, title, reading)
    pipeline.queue_course(course)
    return course
