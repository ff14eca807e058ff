"""Putting each student's responses in order, and numbering their attempts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from learners.tracing.data import Response

UNNUMBERED = 0  # the `attempt` of a response whose file does not say


class Entry(NamedTuple):
    """A response, and what it shares with the student's other attempts at the same thing."""

    response: Response
    task: Hashable


def in_time_order(entries: Iterable[Entry]) -> list[Entry]:
    """Student by student. An entry with no time stays after the one that it followed."""
    students: dict[str, list[tuple[float, Entry]]] = defaultdict(list)
    for entry in entries:
        earlier, time = students[entry.response.student], entry.response.time
        if time is None:
            time = earlier[-1][0] if earlier else -inf
        earlier.append((time, entry))
    return [e for timed in students.values() for _, e in sorted(timed, key=lambda pair: pair[0])]


def numbered(entries: Sequence[Entry]) -> list[Response]:
    """The responses of entries in time order, each task with one first attempt at most."""
    attempts: Counter[Hashable] = Counter()
    responses = []
    for response, task in _ties_by_attempt(entries):
        attempts[response.student, task] += 1
        count = attempts[response.student, task]
        unsure = response.attempt == UNNUMBERED or response.attempt == 1 != count
        responses.append(replace(response, attempt=count) if unsure else response)
    return responses


def _ties_by_attempt(entries: Sequence[Entry]) -> list[Entry]:
    """Attempts at one task within one tick of the clock swap places until they are in order."""
    retried = {(response.student, task) for response, task in entries if response.attempt > 1}
    ties: dict[Hashable, list[int]] = defaultdict(list)
    for place, (response, task) in enumerate(entries):
        if response.attempt != UNNUMBERED and (response.student, task) in retried:
            ties[response.student, task, response.time].append(place)
    ordered = list(entries)
    for places in ties.values():
        by_attempt = sorted(places, key=lambda place: entries[place].response.attempt)
        for place, source in zip(places, by_attempt, strict=True):
            ordered[place] = entries[source]
    return ordered
