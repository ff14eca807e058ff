"""Fitting the model to one book, from what its author and its instructor have marked."""

from dataclasses import dataclass, field

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.face.model import examples, fit

_SHORTLIST = 0.2  # the share of the phrases, the likeliest, that are scored again
_RESTRAINT = 30.0


@dataclass(slots=True)
class Lessons:
    """What people have said about one book's phrases, by their keys."""

    concepts: dict[str, list[str]] = field(default_factory=dict)  # by section
    complete: set[str] = field(default_factory=set)  # sections that have no other concepts
    rejected: set[str] = field(default_factory=set)  # in any section


def learn(found: Candidates, odds: np.ndarray, lessons: Lessons) -> np.ndarray:
    """The log odds of each row once the lessons are learned."""
    positive = found.marked(lessons.concepts)
    complete = np.array([s.key in lessons.complete for s in found.corpus.sections], bool)
    labelled = positive | complete[found.section]
    for key in lessons.rejected:
        labelled[found.rows_of(key)] = True
    if not labelled.any():
        return odds
    rows = np.flatnonzero(positive | (odds >= np.quantile(odds, 1 - _SHORTLIST)))
    data = examples(found, rows)
    for name, here in (("marked", positive), ("passed over", labelled & ~positive)):
        data = data.with_measure(f"{name} elsewhere", (found.in_book(here) > here)[rows])
    known = np.flatnonzero(labelled[rows])
    learned = odds.copy()
    if len(known):
        change = fit(data[known], positive[rows][known], odds[rows][known], _RESTRAINT)
        learned[rows] += data.log_odds(change)
    return learned
