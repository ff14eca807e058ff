"""The cards that a wrong answer gets, and the log of what was shown and opened."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils import timezone

from learners.grading.scores import carry_over
from learners.models import Answer, Course, Enrolment
from learners.tracing.mastery import State, Tracer
from recommender.models import Pin, Recommendation
from recommender.ranking.data import Candidates
from recommender.ranking.recommend import recommend
from textbook.models import Passage, Question, Section

METHOD = "reread"


def draw_cards(
    answer: Answer,
    candidates: Candidates,
    states: Mapping[str, State],
    tracer: Tracer,
    pins: Sequence[Pin] = (),
) -> list[Recommendation]:
    """The cards for a wrong answer, yet to be saved. `states` already include that answer."""
    cards = recommend(
        candidates,
        states,
        tracer,
        chosen=_find_picked(answer),
        now=answer.at.timestamp(),
        method=METHOD,
        pinned=[str(pin.section_id) for pin in pins if not pin.hidden],
        hidden={str(pin.section_id) for pin in pins if pin.hidden},
    )
    names = {topic.key: topic.name for reading in candidates.readings for topic in reading.topics}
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
                method=METHOD,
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
    rows = Recommendation.objects.filter(answer__enrolment=enrolment, section__retired=False)
    return rows.select_related("section__book").defer("section__terms")


def open_recommendation(recommendation: Recommendation) -> None:
    unopened = Recommendation.objects.filter(pk=recommendation.pk, opened_at=None)
    unopened.update(opened_at=timezone.now())


def rate_recommendation(recommendation: Recommendation, helpful: bool) -> None:
    Recommendation.objects.filter(pk=recommendation.pk).update(helpful=helpful)


def list_pins(course: Course, question: Question) -> list[Pin]:
    return list(course.pins.filter(question=question, section__retired=False))


def pin_reading(course: Course, question: Question, section: Section, *, hidden: bool) -> None:
    Pin.objects.update_or_create(
        course=course, question=question, section=section, defaults={"hidden": hidden}
    )


def unpin_reading(course: Course, question: Question, section: Section) -> None:
    course.pins.filter(question=question, section=section).delete()
