"""The cards that a wrong answer gets, and the log of what was shown and opened."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet
from django.utils import timezone

from learners.grading.scores import carry_over
from learners.models import Answer, Course, Enrolment
from learners.tracing.mastery import State, Tracer
from recommender.models import Pin, Recommendation
from recommender.models.studies import Study
from recommender.ranking.data import Candidates
from recommender.ranking.recommend import recommend
from textbook.models import Passage, Question, Section
from textbook.prepared import prepared

METHOD = "reread"


@dataclass(frozen=True, slots=True)
class Steering:
    """An instructor's say over one question's cards: sections by id, and the running study."""

    pinned: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    study: Study | None = None

    def choose_method(self, enrolment: Enrolment) -> str:
        return self.study.assign(enrolment.pk) if self.study and not enrolment.is_staff else METHOD


UNSTEERED = Steering()


def draw_recommendations(
    answer: Answer,
    candidates: Candidates,
    before: Mapping[str, State],
    states: Mapping[str, State],
    tracer: Tracer,
    steering: Steering = UNSTEERED,
) -> list[Recommendation]:
    """The cards for a wrong answer, yet to be saved. `states` are `before` with that answer."""
    method = steering.choose_method(answer.enrolment)
    cards = recommend(
        candidates,
        states,
        tracer,
        before=before,
        chosen=_find_picked(answer),
        now=answer.at.timestamp(),
        method=method,
        pinned=steering.pinned,
        hidden=steering.hidden,
    )
    names = {c.key: c.name for reading in candidates.readings for c in reading.concepts}
    return [
        _with_passage(
            Recommendation(
                answer=answer,
                position=position,
                section_id=int(card.section),
                passage_id=int(card.passage) if card.passage else None,
                snippet=card.snippet,
                concepts=[names[key] for key in card.concepts if key in names],
                reason=card.reason,
                score=card.score,
                method=method,
            )
        )
        for position, card in enumerate(cards, 1)
    ]


def _find_picked(answer: Answer) -> list[int]:
    """The indexes, in the current wording, of the options that were picked."""
    assert answer.question and answer.wording
    current = answer.question.wording.as_data()
    if current.kind not in ("choice", "multiple"):
        return []
    return carry_over(answer.wording.as_data(), answer.given, current) or []


def recommend_own_section(answer: Answer, question: Question) -> None:
    """For a question so new that its candidates have yet to be found."""
    reason = ["The question comes from this section."]
    row = Recommendation(answer=answer, position=1, concepts=[], reason=reason, score=1, method="")
    row.section_id = question.section_id  # type: ignore[assignment]
    _with_passage(row).save()


def _with_passage(row: Recommendation) -> Recommendation:
    """A card that the ranker found no passage for opens at the section's first paragraph."""
    if row.passage_id is None:
        passages = Passage.objects.filter(section_id=row.section_id, retired=False)
        row.passage = passages.filter(kind="paragraph").first()
        row.snippet = row.passage.text if row.passage else ""
    return row


def list_recommendations(enrolment: Enrolment) -> QuerySet[Recommendation]:
    """The student's cards, but for those whose section the course no longer reads."""
    place = {"course__enrolments": enrolment}
    left_out = Course.left_out.through.objects.filter(**place).values("chapter")
    read = Course.books.through.objects.filter(**place).values("book")
    rows = Recommendation.objects.filter(answer__enrolment=enrolment, section__retired=False)
    rows = rows.filter(section__book__in=read).exclude(section__chapter__in=left_out)
    return rows.select_related("section__book").defer("section__terms")


def open_recommendation(recommendation: Recommendation) -> None:
    unopened = Recommendation.objects.filter(pk=recommendation.pk, opened_at=None)
    unopened.update(opened_at=timezone.now())


def rate_recommendation(recommendation: Recommendation, helpful: bool) -> None:
    Recommendation.objects.filter(pk=recommendation.pk).update(helpful=helpful)


def load_steering(course: Course, question: Question) -> Steering:
    rows = _list_steering(course, question)
    pins = [(str(pk), hidden) for pk, hidden, retired, *_ in rows if pk and not retired]
    first, second, seed = rows[0][3:]
    return Steering(
        tuple(section for section, hidden in pins if not hidden),
        tuple(section for section, hidden in pins if hidden),
        Study(first=first, second=second, seed=seed) if seed else None,
    )


@prepared
def _list_steering(course: Course, question: Question) -> QuerySet[Any]:
    """In one query, since it runs for every wrong answer."""
    joined = Course.objects.filter(pk=course.pk).alias(
        pin=FilteredRelation("pins", condition=Q(pins__question=question.pk)),
        study=FilteredRelation("studies", condition=Q(studies__ended_at=None)),
    )
    fields = ["pin__section", "pin__hidden", "pin__section__retired"]
    fields += ["study__first", "study__second", "study__seed"]
    return joined.order_by("pin__pk").values_list(*fields)


def pin_reading(course: Course, question: Question, section: Section, *, hidden: bool) -> None:
    Pin.objects.update_or_create(
        course=course, question=question, section=section, defaults={"hidden": hidden}
    )


def unpin_reading(course: Course, question: Question, section: Section) -> None:
    course.pins.filter(question=question, section=section).delete()
