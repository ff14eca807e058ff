"""Which answered questions come back in a review, and when."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from learners.api import answers, assignments, courses
from learners.models import Answer, Course, Enrolment
from recommender.api.knowledge import Hold, Knowledge, KnownSection
from textbook.prepared import prepared


@dataclass(frozen=True, slots=True)
class Repeats:
    """By the id of each section that they are practice for."""

    ready: dict[int, list[tuple[int, int]]]  # each question's id and next view
    later: dict[int, datetime]  # when the first of the others comes back

    def find_next(self, sections: Iterable[int]) -> datetime | None:
        return min((self.later[pk] for pk in sections if pk in self.later), default=None)


def find_repeats(enrolment: Enrolment, known: Knowledge) -> Repeats:
    """A question comes back after a rest, and never before an assignment of it is due."""
    wanted = [] if enrolment.course.archived else list(_find_wanted(enrolment, known))
    due = assignments.find_seals(enrolment, [question for question, *_ in wanted])
    now, repeats = timezone.now(), Repeats({}, {})
    for question, view, answered_at, sections in wanted:
        at = max(answered_at + answers.REST, due.get(question, answered_at))
        for section in sections:
            if at <= now:
                repeats.ready.setdefault(section, []).append((question, view + 1))
            else:
                repeats.later[section] = min(at, repeats.later.get(section, at))
    return repeats


def _find_wanted(
    enrolment: Enrolment, known: Knowledge
) -> Iterator[tuple[int, int, datetime, set[int]]]:
    """The questions last missed, and those that bear on a gap or on something that is fading.

    A gap may show only in other sections' questions, so those are practice for its section too.
    """
    tried = list_tried(known)
    wanting = {each.section.pk for each in tried if _is_wanting(each.hold)}
    homes = {
        (each.section.book_id, concept.key): each.section.pk
        for each in tried
        for concept in (each.taught if each.section.pk in wanting else (*each.gaps, *each.fading))
    }
    latest = {row[0]: row for row in _list_answers(enrolment.course, enrolment)}
    for question, view, attempt, score, at, book, section, needs in latest.values():
        sections = {homes[book, key] for key, _ in needs or () if (book, key) in homes}
        if sections or section in wanting or attempt > 1 or score < 1:
            yield question, view, at, {section, *sections}


def list_tried(known: Knowledge) -> list[KnownSection]:
    """Those with evidence: in a long book, the few that can hold a gap or be fading."""
    return [each for each in known if each.answered or each.hold.answers]


def _is_wanting(hold: Hold) -> bool:
    return hold.is_gap or hold.fading


@prepared
def _list_answers(course: Course, enrolment: Enrolment) -> QuerySet[Any]:
    """Each question's latest comes last."""
    offered = courses.list_questions(course).filter(pk=OuterRef("question"), section__retired=False)
    rows = Answer.objects.filter(
        Exists(offered.exclude(wording__kind="open")), enrolment=enrolment, score__isnull=False
    )
    about = ("question__book", "question__section", "question__tags__concepts")
    return rows.order_by("view", "attempt").values_list(
        "question", "view", "attempt", "score", "at", *about
    )
