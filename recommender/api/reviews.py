"""Review sessions: ten questions on gaps, and on what is about to be forgotten."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heapreplace
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from learners.api import answers, assignments, clock, courses
from learners.models import Enrolment
from recommender.api import asking, knowledge, practice
from recommender.api.knowledge import Hold, Knowledge, KnownConcept, KnownSection
from recommender.api.repeats import Repeats, find_repeats, list_tried
from recommender.api.twins import drop_twins
from recommender.models.reviews import Review
from textbook.errors import Refusal
from textbook.models import Question, QuestionTags
from textbook.prepared import prepared

SIZE = 10
SHORTLIST = 3 * SIZE  # a sentence gives up to three questions, and only one of them is asked
MOST_SECTIONS = 60  # the most urgent ones, from which the questions are picked
SAME_CONCEPT, SAME_SECTION = 0.1, 0.8  # what is left of a question's worth after one like it
MET_BEFORE = 0.75  # likewise, for one that has been answered


@dataclass(frozen=True, slots=True)
class _Candidate:
    question: int
    view: int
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
    repeats = find_repeats(enrolment, known)
    if not (picked := _pick(enrolment, _list_candidates(enrolment, known, among, repeats))):
        where = "here" if part else "on what you have read"
        at = repeats.find_next(among)
        until = f" until {clock.write_time(enrolment.course, at)}" if at else ""
        raise Refusal(f"There are no more practice questions {where}{until}.")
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
    """A question that has been assigned since does not keep it open."""
    if (review := enrolment.reviews.filter(focus=focus).first()) is None:
        return None
    attempts = answers.list_attempts(enrolment, dict(review.questions))
    waiting = {row.pk for row in list_review_questions(review) if not attempts[row.pk]}
    return review if waiting.difference(assignments.find_seals(enrolment, waiting)) else None


def list_review_questions(review: Review) -> list[Question]:
    return practice.find_questions(review.enrolment.course, list(dict(review.questions)))


def ask_review(review: Review) -> list[asking.AskedQuestion]:
    return asking.ask(review.enrolment, list_review_questions(review), dict(review.questions))


def sum_up_review(review: Review) -> Result:
    ids = [question.pk for question in list_review_questions(review)]
    attempts = answers.list_attempts(review.enrolment, dict(review.questions))
    scores = {pk: a.score for pk in ids for a in attempts[pk] if answers.is_evidence(a)}
    tags = QuestionTags.objects.filter(question__in=scores)
    rows = tags.values_list("question__book", "concepts")
    keys = sorted({(book, key) for book, needs in rows for key, _ in needs})
    known = knowledge.load_knowledge(review.enrolment)
    concepts = [concept for book, key in keys if (concept := known.find_concept(book, key))]
    concepts.sort(key=lambda concept: concept.hold.known)
    return Result(len(ids), len(scores), sum(score == 1 for score in scores.values()), concepts)


def list_reached(enrolment: Enrolment, known: Knowledge) -> set[int]:
    """The ids of the sections that the student has opened, answered in, or must go back to."""
    met = set(_list_met(enrolment))
    rest = [each for each in list_tried(known) if each.section.pk not in met]
    met |= {each.section.pk for each in (*knowledge.list_gaps(rest), *knowledge.list_fading(rest))}
    return {each.section.pk for each in known if each.section.pk in met}


@prepared
def _list_met(enrolment: Enrolment) -> QuerySet[Any]:
    answered = enrolment.answers.order_by().values_list("question__section", flat=True)
    return answered.union(enrolment.visits.order_by().values_list("section", flat=True))


def _list_candidates(
    enrolment: Enrolment, known: Knowledge, among: set[int], repeats: Repeats
) -> list[_Candidate]:
    def urgency_within(each: KnownSection) -> float:
        return _urgency(each.hold) / 2 + max(
            _urgency(hold) for hold in (each.pooled, *(c.hold for c in each.answered.values()))
        )

    def worth(book: int, needs: Sequence[tuple[str, float]]) -> float:
        found = ((known.find_concept(book, key), weight) for key, weight in needs)
        return max((weight * _urgency(c.hold) if c else 0 for c, weight in found), default=1)

    part = sorted((k for k in known if k.section.pk in among), key=urgency_within, reverse=True)
    holds = {each.section.pk: each.hold for each in part}
    practicable = practice.find_practicable(enrolment, list(holds), repeats.ready)
    sections = {pk: _urgency(holds[pk]) for pk in islice(practicable, MOST_SECTIONS)}
    views = {pk: view for section in sections for pk, view in repeats.ready.get(section, ())}
    fresh = practice.list_unanswered(enrolment).filter(section__in=sections)
    fields = ("pk", "book", "section", "origin", "tags__concepts")
    candidates = []
    for rows, share in ((fresh, 1), (Question.objects.filter(pk__in=views), MET_BEFORE)):
        for pk, book, section, origin, needs in rows.values_list(*fields):
            whole = worth(book, needs or ()) + sections.get(section, 0) / 2
            whole += (origin != Question.Origin.GENERATED) / 4
            concepts = frozenset(key for key, _ in needs or ())
            candidates.append(_Candidate(pk, views.get(pk, 1), section, concepts, whole * share))
    return sorted(candidates, key=lambda each: each.view)  # so that equals take turns


def _urgency(hold: Hold) -> float:
    """Gaps come first, then what is fading, then what is unsettled or untested."""
    if hold.is_gap:
        return 4 - hold.known
    if hold.fading:
        return 3.5 - hold.known
    return 0.1 if hold.level == "mastered" else 2 - hold.known


def _pick(enrolment: Enrolment, candidates: list[_Candidate]) -> list[tuple[int, int]]:
    """Each one's id and view, the unanswered first."""
    views = {each.question: each.view for each in islice(_rank(candidates), SHORTLIST)}
    rows = islice(drop_twins(practice.find_questions(enrolment.course, list(views))), SIZE)
    return sorted(((row.pk, views[row.pk]) for row in rows), key=lambda asked: asked[1] > 1)


def _rank(candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """The worthiest first, spread over concepts and sections."""
    concepts: set[str] = set()
    sections = Counter[int]()
    heap = [(-each.worth, place) for place, each in enumerate(candidates)]
    heapify(heap)
    while heap:  # worth only falls, so it is enough to keep the best up to date
        cost, place = heap[0]
        best = candidates[place]
        share = 1 if concepts.isdisjoint(best.concepts) else SAME_CONCEPT
        if (worth := best.worth * share * SAME_SECTION ** sections[best.section]) < -cost:
            heapreplace(heap, (-worth, place))
            continue
        heappop(heap)
        concepts |= best.concepts
        sections[best.section] += 1
        yield best
