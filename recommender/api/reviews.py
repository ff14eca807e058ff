"""Review sessions: ten questions on gaps, and on what is about to be forgotten."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from django.db import transaction

from learners.api import answers, courses
from learners.models import Enrolment
from recommender.api import knowledge, practice
from recommender.api.knowledge import Hold, Knowledge, KnownConcept, KnownSection
from recommender.models.reviews import Review
from textbook.errors import Refusal
from textbook.models import Question, QuestionTags

SIZE = 10
MOST_SECTIONS = 60  # the most urgent ones, from which the questions are picked
SAME_CONCEPT, SAME_SECTION = 0.1, 0.8  # what is left of a question's worth after one like it


@dataclass(frozen=True, slots=True)
class _Candidate:
    question: int
    section: int
    concepts: frozenset[str]
    worth: float


@dataclass(frozen=True, slots=True)
class Result:
    """How a review went, by first attempts, and where its concepts stand now."""

    questions: int
    answered: int
    right: int
    concepts: list[KnownConcept]


@transaction.atomic
def start_review(
    enrolment: Enrolment,
    *,
    section: int | None = None,
    first: int | None = None,
    last: int | None = None,
) -> Review:
    """On one section, on a run of chapters, or on all that has been read. One left open goes on."""
    courses.check_open(enrolment.course)
    answers.lock_answers(enrolment)
    known = knowledge.load_knowledge(enrolment)
    title, part = _find_part(known, section, first or last, last or first)
    focus = f"{part[0].section.pk}-{part[-1].section.pk}" if part else ""
    if review := find_unfinished(enrolment, focus):
        return review
    among = {each.section.pk for each in part} or list_reached(enrolment, known)
    if not among:
        raise Refusal("There is nothing to review yet. Read a section first.")
    if not (picked := _pick(_list_candidates(enrolment, known, among))):
        where = "here" if part else "on what you have read"
        raise Refusal(f"There are no more practice questions {where}.")
    values = {"title": title, "questions": picked}
    return Review.objects.update_or_create(enrolment=enrolment, focus=focus, defaults=values)[0]


def _find_part(
    known: Knowledge, section: int | None, first: int | None, last: int | None
) -> tuple[str, list[KnownSection]]:
    if first and last:
        chosen = knowledge.select_chapters(known, first, last)
        return knowledge.name_chapters(chosen), [k for each in chosen for k in each.sections]
    if section is None:
        return "What you have read so far", []
    if part := [each for each in known if each.section.pk == section]:
        return str(part[0].section), part
    raise Refusal("Choose a section that this course teaches.")


def find_unfinished(enrolment: Enrolment, focus: str = "") -> Review | None:
    review = enrolment.reviews.filter(focus=focus).first()
    waiting = (
        review and practice.list_unanswered(enrolment).filter(pk__in=review.questions).exists()
    )
    return review if waiting else None


def list_review_questions(review: Review) -> list[Question]:
    """Without any that have been withdrawn since."""
    rows = courses.list_questions(review.enrolment.course).in_bulk(review.questions)
    return [rows[pk] for pk in review.questions if pk in rows]


def sum_up_review(review: Review) -> Result:
    ids = [question.pk for question in list_review_questions(review)]
    first = answers.list_first_attempts().filter(enrolment=review.enrolment, question__in=ids)
    scores = dict(first.values_list("question", "score"))
    tags = QuestionTags.objects.filter(question__in=scores)
    rows = tags.values_list("question__book", "concepts")
    keys = sorted({(book, key) for book, needs in rows for key, _ in needs})
    known = knowledge.load_knowledge(review.enrolment)
    concepts = [concept for book, key in keys if (concept := known.find_concept(book, key))]
    concepts.sort(key=lambda concept: concept.hold.known)
    return Result(len(ids), len(scores), sum(score == 1 for score in scores.values()), concepts)


def list_reached(enrolment: Enrolment, known: Knowledge) -> set[int]:
    """The ids of the sections that the student has opened, answered in, or has a gap in."""
    met = set(enrolment.visits.values_list("section", flat=True))
    met |= set(enrolment.answers.order_by().values_list("question__section", flat=True).distinct())
    return {each.section.pk for each in known if each.gaps or each.section.pk in met}


def _list_candidates(enrolment: Enrolment, known: Knowledge, among: set[int]) -> list[_Candidate]:
    def urgency_within(each: KnownSection) -> float:
        return _urgency(each.hold) / 2 + max(
            _urgency(hold) for hold in (each.pooled, *(c.hold for c in each.answered.values()))
        )

    def worth(book: int, needs: Sequence[tuple[str, float]]) -> float:
        found = ((known.find_concept(book, key), weight) for key, weight in needs)
        return max((weight * _urgency(c.hold) if c else 0 for c, weight in found), default=1)

    practicable = practice.list_practicable(enrolment, among)
    urgent = nlargest(
        MOST_SECTIONS, (k for k in known if k.section.pk in practicable), urgency_within
    )
    sections = {each.section.pk: _urgency(each.hold) for each in urgent}
    rows = practice.list_unanswered(enrolment).filter(section__in=sections)
    return [
        _Candidate(
            pk,
            section,
            frozenset(key for key, _ in needs or ()),
            worth(book, needs or ()) + sections[section] / 2 + (origin != "generated") / 4,
        )
        for pk, book, section, origin, needs in rows.values_list(
            "pk", "book", "section", "origin", "tags__concepts"
        )
    ]


def _urgency(hold: Hold) -> float:
    """Gaps come first, then what is fading, then what is unsettled or untested."""
    if hold.is_gap:
        return 4 - hold.known
    if hold.fading:
        return 3.5 - hold.known
    return 0.1 if hold.level == "mastered" else 2 - hold.known


def _pick(candidates: list[_Candidate]) -> list[int]:
    """The worthiest, spread over concepts and sections."""
    picked: list[int] = []
    concepts: set[str] = set()
    sections = Counter[int]()

    def worth_now(each: _Candidate) -> float:
        repeat = 1 if concepts.isdisjoint(each.concepts) else SAME_CONCEPT
        return each.worth * repeat * SAME_SECTION ** sections[each.section]

    while candidates and len(picked) < SIZE:
        candidates.remove(best := max(candidates, key=worth_now))
        picked.append(best.question)
        concepts |= best.concepts
        sections[best.section] += 1
    return picked
