"""One student's list for one wrong answer. This runs in the request, so it is plain Python."""

from collections.abc import Collection, Mapping, Sequence

from learners.tracing.mastery import State, Tracer
from recommender.ranking import reasons
from recommender.ranking.data import Candidates, Reading, Recommendation
from recommender.ranking.student import Student
from textbook.errors import Refusal

METHODS = {
    "reread": "Each student's own gaps",
    "bm25": "Similar text, the same for everybody",
}
LENGTH = 5


def recommend(
    candidates: Candidates,
    states: Mapping[str, State],
    tracer: Tracer,
    *,
    before: Mapping[str, State] | None = None,
    chosen: Sequence[int] = (),
    now: float = 0.0,
    method: str = "reread",
    pinned: Sequence[str] = (),
    hidden: Collection[str] = (),
) -> list[Recommendation]:
    """Up to five sections to reread, best first.

    `states` already include the wrong answer, and `before` are those without it, if it changed
    any. `chosen` are the indexes of the picked options.
    The sections in `pinned` come first; one that is no candidate has no passage or snippet.
    """
    if method not in METHODS:
        raise Refusal(f"There is no ranking method {method!r}. Choose from {', '.join(METHODS)}.")
    readings = {r.section: r for r in candidates.readings if r.section not in hidden}
    if method == "bm25":
        ranked = _by_text(list(readings.values()))
    else:
        student = Student(states, states if before is None else before, tracer, chosen, now)
        ranked = _by_gaps(list(readings.values()), student)
    first = [
        _card(readings.get(section) or Reading(section, "", ""), reasons.PINNED, 1.0)
        for section in dict.fromkeys(pinned)
        if section not in hidden
    ]
    return (first + [card for card in ranked if card.section not in pinned])[:LENGTH]


def _by_text(readings: list[Reading]) -> list[Recommendation]:
    readings.sort(key=lambda reading: -reading.similarity)
    return [_card(r, reasons.SIMILAR, r.similarity) for r in readings if r.similarity > 0]


def _by_gaps(readings: list[Reading], student: Student) -> list[Recommendation]:
    weighed = sorted(
        zip(student.weigh(readings), readings, strict=True), key=lambda pair: -pair[0].total
    )
    likeliest = max((reading.answers for reading in readings), default=0.0)
    cards: list[Recommendation] = []
    for claim, reading in weighed:
        if cards and not student.is_worth(reading, claim, likeliest):
            continue
        if not any(card.section in reading.twins for card in cards):
            cards.append(_card(reading, reasons.explain(reading, claim, student), claim.total))
    return cards


def _card(reading: Reading, reason: tuple[str, ...], score: float) -> Recommendation:
    concepts = tuple(concept.key for concept in reading.concepts)
    return Recommendation(
        reading.section, reading.passage, reading.snippet, concepts, reason, score
    )
