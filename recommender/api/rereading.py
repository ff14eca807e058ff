"""Whether rereading helps: what was recommended, and what became of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, Q, QuerySet, TextField
from django.db.models.functions import Cast

from learners.api.figures.scope import Scope
from learners.api.gathering import Gather
from learners.statistics.intervals import Tally
from learners.statistics.sequels import Moment, find_sequels
from recommender.models import Recommendation
from textbook.models import Question, Section


@dataclass(frozen=True, slots=True)
class Uptake:
    """What students did with the cards for one section or, with none, for all."""

    section: Section | None
    shown: int = 0
    opened: int = 0
    helpful: int = 0
    unhelpful: int = 0


@dataclass(frozen=True, slots=True)
class Offer:
    """A section that is, or could be, recommended for one question."""

    uptake: Uptake
    pinned: bool
    hidden: bool


def _list_recommendations(scope: Scope) -> QuerySet[Recommendation]:
    cards = Recommendation.objects.filter(
        scope.theirs("answer__enrolment"),
        scope.during("answer__at"),
        answer__view=1,
        answer__score__lt=1,
    )
    return cards.exclude(answer__question__in=scope.rejected).order_by()


def count_uptake(scope: Scope, question: Question | None = None) -> list[Uptake]:
    """By section, the most shown first."""
    cards = _list_recommendations(scope)
    cards = cards.filter(answer__question=question) if question else cards
    counts = cards.values_list("section").annotate(
        shown=Count("pk"),
        opened=Count("opened_at"),
        praised=Count("pk", filter=Q(helpful=True)),
        faulted=Count("pk", filter=Q(helpful=False)),
    )
    found = [Uptake(scope.sections[pk], *rest) for pk, *rest in counts if pk in scope.sections]
    return sorted(found, key=lambda uptake: (-uptake.shown, str(uptake.section)))


def sum_uptake(uptakes: list[Uptake]) -> Uptake:
    counts = ((u.shown, u.opened, u.helpful, u.unhelpful) for u in uptakes)
    return Uptake(None, *map(sum, zip(*counts, strict=True)))


def list_offers(scope: Scope, question: Question) -> list[Offer]:
    """The pinned, then those that students were shown, then the other candidates."""
    pins = dict(scope.course.pins.filter(question=question).values_list("section", "hidden"))
    uptakes = {u.section.pk: u for u in count_uptake(scope, question) if u.section}
    stored = scope.course.shortlists.filter(question=question).values_list("candidates", flat=True)
    candidates = [int(reading["section"]) for found in stored for reading in found["readings"]]
    pinned = [pk for pk, hidden in pins.items() if not hidden]
    return [
        Offer(uptakes.get(pk) or Uptake(scope.sections[pk]), pk in pinned, pins.get(pk, False))
        for pk in dict.fromkeys([*pinned, *uptakes, *candidates, *pins])
        if pk in scope.sections
    ]


def observe_rereading(scope: Scope) -> tuple[Tally, Tally]:
    """Success on a missed concept's next question: with a card opened in between, and without."""
    scores: dict[bool, list[float]] = {True: [], False: []}
    for _, sequels in follow_misses(scope, Q(), _load_openings(scope)):
        for reread, score in sequels:
            scores[reread].append(score)
    return Tally.of(scores[True]), Tally.of(scores[False])


def follow_misses(
    scope: Scope, when: Q, opened: Mapping[int, Mapping[int, Moment]]
) -> Iterator[tuple[int, Iterator[tuple[bool, float]]]]:
    """By student, the sequels of wrong first attempts on the site, `when` they were made.

    A miss counts whether or not it got cards, or a method could gain by keeping silent.
    """
    uses = Counter(key for keys in scope.needs.values() for key in keys)
    linked = {pk for pk, keys in scope.needs.items() if any(uses[key] > 1 for key in keys)}
    wrong = scope.first_attempts.filter(when, score__lt=1, wording__isnull=False)
    missed = dict(wrong.values_list("enrolment").annotate(Gather("question")))
    bundles = scope.first_attempts.values_list("enrolment", "score").order_by("enrolment_id")
    rows: Any = bundles.annotate(times=Gather(_moment("at")), questions=Gather("question"))
    for student, theirs in groupby(rows, itemgetter(0)):
        history = [
            (at, question, score)
            for _, score, times, questions in theirs
            for at, question in zip(times, questions, strict=True)
            if question in linked
        ]
        misses = set(missed.get(student, ()))
        yield student, find_sequels(history, misses, opened.get(student, {}), scope.needs)


def _load_openings(scope: Scope) -> dict[int, dict[int, Moment]]:
    """By student and question, when one of its first attempt's cards was first opened.

    Counting a second miss's cards too would put the weaker students among those who reread.
    """
    cards = _list_recommendations(scope).filter(opened_at__isnull=False, answer__attempt=1)
    rows = cards.values_list("answer__enrolment").annotate(
        times=Gather(_moment("opened_at")), questions=Gather("answer__question")
    )
    return {
        student: {pk: at for at, pk in sorted(zip(times, questions, strict=True), reverse=True)}
        for student, times, questions in rows
    }


def _moment(field: str) -> Cast:
    """Times are only compared here, and parsing them all would cost more than the rest."""
    return Cast(field, TextField())
