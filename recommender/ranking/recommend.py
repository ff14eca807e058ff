"""One student's list for one wrong answer. This runs in the request, so it is plain Python."""

from collections.abc import Collection, Mapping, Sequence

from learners.tracing.mastery import State, Tracer, known_at, level, section_skill
from recommender.ranking import reasons
from recommender.ranking.data import Candidates, Reading, Recommendation
from textbook.errors import Refusal

METHODS = {
    "reread": "Each student's own gaps",
    "bm25": "Similar text, the same for everybody",
}
LENGTH = 5
MISTAKEN = 0.25  # the chance that picking a wrong option shows a gap in what that option names
WORTHWHILE = 0.03  # the share of the best score below which a reading would only be padding


def recommend(
    candidates: Candidates,
    states: Mapping[str, State],
    tracer: Tracer,
    *,
    chosen: Sequence[int] = (),
    now: float = 0.0,
    method: str = "reread",
    pinned: Sequence[str] = (),
    hidden: Collection[str] = (),
) -> list[Recommendation]:
    """Up to five sections to reread, best first.

    `states` already include the wrong answer, and `chosen` are the indexes of the picked options.
    The sections in `pinned` come first; one that is no candidate has no passage or snippet.
    """
    if method not in METHODS:
        raise Refusal(f"There is no ranking method {method!r}. Choose from {', '.join(METHODS)}.")
    readings = {r.section: r for r in candidates.readings if r.section not in hidden}
    if method == "bm25":
        ranked = _by_text(list(readings.values()))
    else:
        ranked = _by_gaps(list(readings.values()), states, tracer, chosen, now)
    first = [
        _card(readings.get(section) or Reading(section, "", ""), reasons.PINNED, 1.0)
        for section in dict.fromkeys(pinned)
        if section not in hidden
    ]
    return (first + [card for card in ranked if card.section not in pinned])[:LENGTH]


def _by_text(readings: list[Reading]) -> list[Recommendation]:
    readings.sort(key=lambda reading: -reading.similarity)
    return [_card(r, reasons.SIMILAR, r.similarity) for r in readings if r.similarity > 0]


def _by_gaps(
    readings: list[Reading],
    states: Mapping[str, State],
    tracer: Tracer,
    chosen: Sequence[int],
    now: float,
) -> list[Recommendation]:
    """Scores each reading by the chance that the question needs it and the student lacks it."""

    def gap(section: str) -> float:
        state = states.get(section_skill(section))
        return 1 - (known_at(state, now) if state else tracer.shared.prior)

    def score(reading: Reading) -> float:
        mistaken = MISTAKEN * any(option in chosen for option, _ in reading.mistaken)
        needed = 1 - (1 - reading.answers) * (1 - reading.supports) * (1 - mistaken)
        return needed * gap(reading.section)

    def suits(reading: Reading) -> bool:
        mastered = level(states.get(section_skill(reading.section)), now) == "mastered"
        basics = (level(states.get(section_skill(s)), now) for s in reading.builds_on)
        return reading.answers >= 0.5 or not (mastered or "weak" in basics)

    scored = sorted(((score(r), r) for r in readings), key=lambda pair: -pair[0])
    scored = [pair for pair in scored if suits(pair[1])] or scored[:1]
    cards: list[Recommendation] = []
    for value, reading in scored:
        if value < WORTHWHILE * scored[0][0] or len(cards) == LENGTH:
            break
        if not any(card.section in reading.twins for card in cards):
            cards.append(_card(reading, reasons.explain(reading, states, chosen), value))
    return cards


def _card(reading: Reading, reason: tuple[str, ...], score: float) -> Recommendation:
    concepts = tuple(topic.key for topic in reading.topics)
    return Recommendation(
        reading.section, reading.passage, reading.snippet, concepts, reason, score
    )
