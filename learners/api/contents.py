"""What a course teaches. It is the same for each student, and so is kept between requests."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from learners.api import courses
from learners.api.assignments import list_assignable_questions
from learners.models import Course
from textbook.models import Concept, Section
from textbook.prepared import prepared


class Taught(NamedTuple):
    """A concept, with the ids of the place that teaches it."""

    key: str
    name: str
    section: int
    passage: int | None
    prerequisites: list[str]


class Contents:
    """Each part is read when it is first wanted. Threads share the rows, so change none of them."""

    def __init__(self, course: Course) -> None:
        self._course = course

    @cached_property
    def sections(self) -> Sequence[Section]:
        sections = courses.list_sections(self._course).select_related(None)
        return tuple(sections.prefetch_related("chapter", "book"))

    @cached_property
    def body(self) -> Sequence[Section]:
        return tuple(section for section in self.sections if section.chapter.matter == "body")

    @cached_property
    def concepts(self) -> Mapping[int, Mapping[str, Taught]]:
        """By book id and key, those that the body teaches."""
        books = {section.pk: section.book_id for section in self.body}
        concepts: dict[int, dict[str, Taught]] = {book: {} for book in books.values()}
        for row in Concept.objects.filter(book__in=concepts).values_list(*Taught._fields):
            if (concept := Taught(*row)).section in books:
                concepts[books[concept.section]][concept.key] = concept
        return concepts

    @cached_property
    def taught(self) -> Mapping[int, Sequence[Taught]]:
        """The same, by section id."""
        taught: dict[int, list[Taught]] = {section.pk: [] for section in self.body}
        for concepts in self.concepts.values():
            for concept in concepts.values():
                taught[concept.section].append(concept)
        return taught

    @cached_property
    def set_questions(self) -> Mapping[int, Sequence[int]]:
        """By section id, the ids of the graded questions that people wrote."""
        rows = list_assignable_questions(self._course).exclude(wording__kind="open")
        questions = defaultdict(list)
        for section, pk in rows.values_list("section", "pk"):
            questions[section].append(pk)
        return dict(questions)


def load_contents(course: Course) -> Contents:
    return _remember(course, course.code, frozenset(_describe_reading(course)))


@prepared
def _describe_reading(course: Course) -> QuerySet[Any]:
    rows = Course.objects.filter(pk=course.pk).order_by()
    return rows.values_list(
        "books", "books__revision", "books__tagged_revision", "left_out", "revision"
    )


@lru_cache(maxsize=32)
def _remember(course: Course, *version: Hashable) -> Contents:
    return Contents(course)
