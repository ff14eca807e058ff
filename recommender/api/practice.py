"""Which questions a student meets: at a section's end, and after rereading."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from learners.api import assignments, courses
from learners.models import Course, Enrolment
from textbook.models import Concept, Question, QuestionTags, Section
from textbook.prepared import prepared

ENOUGH_QUESTIONS = 3


def list_section_questions(enrolment: Enrolment, section: Section) -> list[Question]:
    """People's questions, then generated ones: those answered, and others to make up three."""
    rows = _list_in_section(enrolment.course, enrolment, section)
    written = [row for row in rows if row.origin != Question.Origin.GENERATED]
    spare = [row for row in rows if row.origin == Question.Origin.GENERATED]
    spare.sort(key=lambda row: not (row.approved or row.edited))
    wanted = ENOUGH_QUESTIONS - sum(row.wording.kind != "open" for row in written)
    return [*written, *(row for place, row in enumerate(spare) if place < wanted or row.answered)]


@prepared
def _list_in_section(course: Course, enrolment: Enrolment, section: Section) -> QuerySet[Any]:
    rows = courses.list_questions(course).filter(section=section)
    return rows.annotate(answered=_is_answered(enrolment))


def list_unanswered(enrolment: Enrolment) -> QuerySet[Question]:
    """The graded questions that can still give evidence. Assigned ones wait until they are due."""
    rows = courses.list_questions(enrolment.course).filter(section__retired=False)
    coming = assignments.list_coming_assignments(enrolment)
    rows = rows.exclude(Exists(coming.filter(questions=OuterRef("pk"))))
    return rows.exclude(wording__kind="open").exclude(_is_answered(enrolment))


def list_practicable(enrolment: Enrolment, among: Collection[int]) -> set[int]:
    """Of these sections' ids, those that have a question left for this student to try."""
    if enrolment.course.archived:
        return set()
    rows = list_unanswered(enrolment).filter(section=OuterRef("pk"))
    return set(
        Section.objects.filter(Exists(rows), pk__in=among).order_by().values_list("pk", flat=True)
    )


def _is_answered(enrolment: Enrolment) -> Exists:
    return Exists(enrolment.answers.filter(question=OuterRef("pk")))


def find_follow_up(enrolment: Enrolment, question: Question) -> Question | None:
    """The unanswered question that needs most nearly the same concepts, a person's if any does."""
    tags = QuestionTags.objects.filter(question=question).values_list("concepts", flat=True)
    needs = dict(tags.first() or ())
    homes = Concept.objects.filter(book_id=question.book_id, key__in=needs).values("section")
    rows = list_unanswered(enrolment).exclude(pk=question.pk)
    near = rows.filter(Q(section=question.section_id) | Q(section__in=homes), tags__isnull=False)
    ranked = [
        (overlap, origin != Question.Origin.GENERATED, -position, pk)
        for pk, origin, position, others in near.values_list(
            "pk", "origin", "position", "tags__concepts"
        )
        if (overlap := max((needs.get(key, 0) * weight for key, weight in others), default=0))
    ]
    return rows.filter(pk=max(ranked)[-1]).first() if ranked else None
