"""The chance that each section is the one that answers a question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from recommender.ranking.signals import Matcher, Query
from recommender.ranking.weights import Weights
from textbook.search.scope import Scope

BATCH = 128  # questions matched at once
RIVALS = 32  # the sections with most of a question's words, which alone are read closely
ASSURED = 5  # of which at least so many are ones that the course teaches


def section_chances(
    matcher: Matcher, queries: Sequence[Query], weights: Weights, taught: np.ndarray | bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """A row of rival sections for each question, and a row of their chances, which sum to 1."""
    shape = len(queries), min(RIVALS, len(matcher.index.sections))
    sections, scores = np.zeros(shape, int), np.zeros(shape)
    for form, rows in by_form(queries).items():
        for batch in batches(rows):
            asked = [queries[row] for row in batch]
            scope = _rivals(matcher.similarity(asked), taught)
            signals = matcher.signals(asked, form, scope)
            sections[batch] = scope.sections
            scores[batch] = sum(weights[form][name] * signal for name, signal in signals)
        crowded = crowding(softmax(scores[rows]), sections[rows], len(matcher.index.sections))
        scores[rows] *= weights[form]["sharpness"]
        scores[rows] += weights[form]["crowding"] * crowded
    return sections, softmax(scores)


def _rivals(similarity: np.ndarray, taught: np.ndarray | bool) -> Scope:
    assured = Scope.best(similarity * taught, ASSURED)
    np.put_along_axis(similarity, assured.sections, np.inf, axis=1)
    return Scope.best(similarity, RIVALS)


def crowding(chances: np.ndarray, sections: np.ndarray, in_all: int) -> np.ndarray:
    """How many of the other questions each section draws already, against what is typical.

    Authors spread a book's questions evenly, while a few broad sections match far too many.
    A bank that covers little of the book says nothing about that, so it counts for little.
    """
    load = np.bincount(sections.ravel(), chances.ravel(), in_all)
    typical = load @ load / load.sum()
    spread = load.mean() / typical
    return spread * ((load[sections] - chances) / (typical + 1)) ** 2


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def by_form(queries: Sequence[Query]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, query in enumerate(queries):
        rows[query.form].append(row)
    return rows


def batches(rows: Sequence[int]) -> Iterator[list[int]]:
    return (list(rows[start : start + BATCH]) for start in range(0, len(rows), BATCH))
