"""The chance that each section is the one that answers a question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from recommender.ranking.signals import Matcher, Query
from recommender.ranking.weights import Weights

BATCH = 64  # questions matched at once; each takes a score for every sentence


def section_chances(matcher: Matcher, queries: Sequence[Query], weights: Weights) -> np.ndarray:
    """A row for each question, which sums to 1 over the sections."""
    scores = np.zeros((len(queries), len(matcher.index.sections)))
    for form, rows in by_form(queries).items():
        for batch in batches(rows):
            total = scores[batch]
            for name, signal in matcher.signals([queries[row] for row in batch], form):
                total += weights[form][name] * signal
            scores[batch] = total
        crowded = crowding(softmax(scores[rows]))
        scores[rows] *= weights[form]["sharpness"]
        scores[rows] += weights[form]["crowding"] * crowded
    return softmax(scores)


def crowding(chances: np.ndarray) -> np.ndarray:
    """How many of the other questions each section draws already, against what is typical.

    Authors spread a book's questions evenly, while a few broad sections match far too many.
    A bank that covers little of the book says nothing about that, so it counts for little.
    """
    load = chances.sum(axis=0)
    typical = load @ load / load.sum()
    spread = load.mean() / typical
    return spread * ((load - chances) / (typical + 1)) ** 2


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
