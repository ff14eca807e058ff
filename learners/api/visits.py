"""How far a student has got through the course's sections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from learners.api import courses
from learners.models import Enrolment, Visit
from textbook.models import Question, Section
from textbook.prepared import prepared_row


@dataclass(frozen=True, slots=True)
class Progress:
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


def load_progress(enrolment: Enrolment, sections: Sequence[Section]) -> dict[int, Progress]:
    """By section id. Generated and open questions are extra practice, and do not count."""
    visits = {visit.section_id: visit for visit in enrolment.visits.all()}
    questions = courses.list_questions(enrolment.course).exclude(wording__kind="open")
    questions = questions.exclude(origin=Question.Origin.GENERATED).order_by()
    is_answered = Exists(enrolment.answers.filter(question=OuterRef("pk")))
    counts = questions.values_list("section").annotate(
        total=Count("pk"), answered=Count("pk", filter=is_answered)
    )
    totals = {section: rest for section, *rest in counts}
    return {s.pk: Progress(visits.get(s.pk), *totals.get(s.pk, ())) for s in sections}


def sum_up(sections: Sequence[Section], progress: Mapping[int, Progress]) -> Overall:
    body = [section for section in sections if section.chapter.matter == "body"] or sections
    percents = [progress[section.pk].percent for section in body]
    figures = percents.count(100), len(body), sum(percents) // len(body)
    visited = [(visit, s) for s in sections if (visit := progress[s.pk].visit)]
    if not visited:
        return Overall(*figures, None, None)
    visit, last = max(visited, key=lambda pair: pair[0].at)
    if progress[last.pk].percent < 100:
        return Overall(*figures, last, visit.passage_id)
    undone = (s for s in body if s.position > last.position and progress[s.pk].percent < 100)
    return Overall(*figures, next(undone, None), None)
