"""Which questions a student meets: at a section's end, and after rereading."""

from collections.abc import Collection, Container, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from learners.api import assignments, courses
from learners.models import Assignment, Course, Enrolment
from recommender.api.twins import drop_twins
from textbook.models import Concept, Question, QuestionTags, Section
from textbook.prepared import prepared

ENOUGH_QUESTIONS = 3
BATCH = 64


def list_section_questions(enrolment: Enrolment, section: Section) -> list[Question]:
    """People's questions, then generated ones: those answered, and others to make up three."""
    rows = _list_in_section(enrolment.course, enrolment, section)
    written = [row for row in rows if row.origin != Question.Origin.GENERATED]
    spare = [row for row in rows if row.origin == Question.Origin.GENERATED]
    spare.sort(key=lambda row: not (row.approved or row.edited))
    wanted = ENOUGH_QUESTIONS - sum(row.wording.kind != "open" for row in written)
    answered = [row for row in spare if row.answered]
    fresh = drop_twins((row for row in spare if not row.answered), beside=answered)
    fit = {*answered, *islice(fresh, max(wanted, 0))}
    spare = [row for row in spare if row in fit]
    return [*written, *(row for place, row in enumerate(spare) if place < wanted or row.answered)]


@prepared
def _list_in_section(course: Course, enrolment: Enrolment, section: Section) -> QuerySet[Any]:
    rows = courses.list_questions(course).filter(section=section)
    return rows.annotate(answered=_is_answered(enrolment))


def list_unanswered(enrolment: Enrolment) -> QuerySet[Question]:
    """The graded questions that are new to the student. Assigned ones wait until they are due."""
    rows = courses.list_questions(enrolment.course).filter(section__retired=False)
    coming = assignments.list_own_assignments(enrolment).filter(own_due_at__gt=Now())
    assigned = Assignment.questions.through.objects.filter(assignment__in=coming.values("pk"))
    rows = rows.exclude(pk__in=assigned.values("question"))
    return rows.exclude(wording__kind="open").exclude(_is_answered(enrolment))


def find_practicable(
    enrolment: Enrolment, among: Sequence[int], repeating: Container[int] = ()
) -> Iterator[int]:
    """Of these sections' ids, in order, those that have a new question or are `repeating` one.

    It asks in batches, since a long book's callers want only the first few.
    """
    for start in range(0, 0 if enrolment.course.archived else len(among), BATCH):
        batch = among[start : start + BATCH]
        fresh = set(_list_fresh(enrolment.pk, enrolment.course, enrolment.user_id, batch))
        yield from (pk for pk in batch if pk in fresh or pk in repeating)


@prepared
def _list_fresh(pk: int, course: Course, user: int, among: Sequence[int]) -> QuerySet[Any]:
    rows = list_unanswered(Enrolment(pk=pk, course=course, user_id=user))
    sections = Section.objects.filter(Exists(rows.filter(section=OuterRef("pk"))), pk__in=among)
    return sections.order_by().values_list("pk", flat=True)


def _is_answered(enrolment: Enrolment) -> Exists:
    return Exists(enrolment.answers.filter(question=OuterRef("pk")))


def find_follow_up(enrolment: Enrolment, question: Question) -> Question | None:
    """The unanswered question that needs most nearly the same concepts, a person's if any does.

    Failing that, it is another of the same section. It is no twin of any that it may appear with.
    """
    tags = QuestionTags.objects.filter(question=question).values_list("concepts", flat=True)
    needs = dict(tags.first() or ())

    def overlap(row: Question) -> float:
        return max((needs.get(key, 0) * weight for key, weight in row.tags.concepts), default=0)

    homes = Concept.objects.filter(book_id=question.book_id, key__in=needs).values("section")
    rows = list_unanswered(enrolment).exclude(pk=question.pk).select_related("tags")
    rows = rows.filter(Q(section=question.section_id) | Q(section__in=homes), tags__isnull=False)
    near = [row for row in rows if row.section_id == question.section_id or overlap(row)]
    near.sort(key=lambda row: (-overlap(row), row.origin == Question.Origin.GENERATED))
    return next(drop_twins(near, beside=_list_neighbours(enrolment, question)), None)


def _list_neighbours(enrolment: Enrolment, question: Question) -> list[Question]:
    """It, and the others at its section's end or in a review with it."""
    reviews = map(dict, enrolment.reviews.values_list("questions", flat=True))
    ids = [pk for views in reviews if question.pk in views for pk in views]
    at_end = list_section_questions(enrolment, Section(pk=question.section_id))
    return [question, *at_end, *find_questions(enrolment.course, ids)]


def find_questions(course: Course, ids: Collection[int]) -> list[Question]:
    """In the order given, without any that have been withdrawn."""
    rows = {row.pk: row for row in _find_questions(course, ids)}
    return [rows[pk] for pk in ids if pk in rows]


@prepared
def _find_questions(course: Course, ids: Collection[int]) -> QuerySet[Question]:
    return courses.list_questions(course).filter(pk__in=ids)
