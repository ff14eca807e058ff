"""A course's sections, which every page of the reader lists, kept between requests."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from learners.api import courses
from learners.models import Course
from textbook.models import Section
from textbook.prepared import prepared


def load_contents(course: Course) -> Sequence[Section]:
    """The rows are shared between threads, so change none of them."""
    return _load(course, course.code, frozenset(_describe_reading(course)))


@prepared
def _describe_reading(course: Course) -> QuerySet[Any]:
    rows = Course.objects.filter(pk=course.pk).order_by()
    return rows.values_list("books", "books__revision", "left_out")


@lru_cache(maxsize=32)
def _load(course: Course, *version: Hashable) -> Sequence[Section]:
    sections = courses.list_sections(course).select_related(None)
    return tuple(sections.prefetch_related("chapter", "book"))
