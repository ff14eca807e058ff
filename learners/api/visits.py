"""How far a student has got through the course's sections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from learners.api.contents import Contents
from learners.models import Enrolment, Visit
from textbook.models import Section
from textbook.prepared import prepared, prepared_row


class Progress(NamedTuple):
    """Reading to the end is half of a section, and its questions, if it has any, the other half."""

    visit: Visit | None
    questions: int = 0
    answered: int = 0

    @property
    def is_read(self) -> bool:
        return bool(self.visit and self.visit.finished_at)

    @property
    def percent(self) -> int:
        if not self.questions:
            return 100 * self.is_read
        return 50 * self.is_read + 50 * self.answered // self.questions


@dataclass(frozen=True, slots=True)
class Overall:
    """A student's way through one book's chapters. Front and back matter do not count."""

    done: int
    sections: int
    percent: int
    undone: Section | None  # the first that is not finished
    resume: Section | None  # None before the first visit, and after the last section
    passage: int | None


def record_visit(
    enrolment: Enrolment, section: Section, passage_id: int | None = None, *, finished: bool = False
) -> None:
    """Without a passage of this section, the place to resume at stays as it was."""
    now = timezone.now()
    passage = section.passages.filter(pk=passage_id or 0).only("pk", "section_id").first()
    Visit.objects.bulk_create(
        [Visit(enrolment=enrolment, section=section, passage=passage, at=now)],
        update_conflicts=True,
        unique_fields=["enrolment", "section"],
        update_fields=["at", "passage"] if passage else ["at"],
    )
    if finished and not enrolment.course.archived:  # finishing can earn points
        enrolment.visits.filter(section=section, finished_at=None).update(finished_at=now)


@prepared_row
def find_visit(enrolment: Enrolment, section: Section) -> QuerySet[Visit]:
    return enrolment.visits.filter(section=section)


def load_progress(enrolment: Enrolment, contents: Contents) -> dict[int, Progress]:
    """By section id. Generated and open questions are extra practice, and do not count."""
    visits = {visit.section_id: visit for visit in _list_visits(enrolment)}
    answered, progress = set(_list_answered(enrolment)), {}
    for section in contents.sections:
        questions = contents.set_questions.get(section.pk, ())
        done = len(answered.intersection(questions))
        progress[section.pk] = Progress(visits.get(section.pk), len(questions), done)
    return progress


@prepared
def _list_visits(enrolment: Enrolment) -> QuerySet[Visit]:
    return Visit.objects.filter(enrolment=enrolment)


@prepared
def _list_answered(enrolment: Enrolment) -> QuerySet[Any]:
    return enrolment.answers.order_by().values_list("question", flat=True)


def sum_up(sections: Sequence[Section], progress: Mapping[int, Progress]) -> Overall:
    body = [section for section in sections if section.chapter.matter == "body"] or sections
    percents = [progress[section.pk].percent for section in body]
    undone = [section for section, percent in zip(body, percents, strict=True) if percent < 100]
    figures = (
        len(body) - len(undone),
        len(body),
        sum(percents) // len(body),
        next(iter(undone), None),
    )
    visited = [(visit, s) for s in sections if (visit := progress[s.pk].visit)]
    if not visited:
        return Overall(*figures, None, None)
    visit, last = max(visited, key=lambda pair: pair[0].at)
    if progress[last.pk].percent < 100:
        return Overall(*figures, last, visit.passage_id)
    return Overall(*figures, next((s for s in undone if s.position > last.position), None), None)
