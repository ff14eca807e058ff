"""What became of a miss: the student's next first attempt at a question on the same concept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

Moment = str  # a time, written so that a later one sorts later


class Miss(NamedTuple):
    question: int
    at: Moment
    opened_at: Moment | None  # when the first of its recommendations was opened


class Sequel(NamedTuple):
    reread: bool  # in between
    score: float


def find_sequels(
    misses: Iterable[Miss],
    history: Iterable[tuple[Moment, int, float]],
    needs: Mapping[int, Sequence[str]],
) -> Iterator[Sequel]:
    """For one student. A miss is about its question's main concept, and an answer counts once."""
    waiting = {(miss.at, miss.question): miss for miss in misses if needs.get(miss.question)}
    wanted = {needs[question][0] for _, question in waiting}
    pending: dict[str, list[Miss]] = defaultdict(list)
    for at, question, score in sorted(a for a in history if not wanted.isdisjoint(needs[a[1]])):
        if before := [miss for concept in needs[question] for miss in pending.pop(concept, ())]:
            yield Sequel(any(m.opened_at and m.opened_at <= at for m in before), score)
        if miss := waiting.get((at, question)):
            pending[needs[question][0]].append(miss)
