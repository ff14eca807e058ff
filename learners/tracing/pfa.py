"""Performance factors analysis (Pavlik, Cen and Koedinger, 2009).

The log-odds of success are a sum over the question's concepts: each has an ease, a gain for every
earlier success and a gain for every earlier failure.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from learners.tracing.data import Response


class Counts(NamedTuple):
    """One student's record on one concept. A partial score counts in part on both sides."""

    right: float = 0.0
    wrong: float = 0.0

    def after(self, score: float) -> "Counts":
        return Counts(self.right + score, self.wrong + 1 - score)


class Weights(NamedTuple):
    ease: float
    per_right: float
    per_wrong: float

    def log_odds(self, counts: Counts) -> float:
        return self.ease + self.per_right * counts.right + self.per_wrong * counts.wrong


@dataclass(frozen=True, slots=True)
class Model:
    weights: Mapping[str, Weights] = field(default_factory=dict)

    def success(self, concept: str, right: float = 0.0, wrong: float = 0.0) -> float | None:
        """The chance of success after these counts, or None for a concept that is not modelled."""
        if concept not in self.weights:
            return None
        return _chance(self.weights[concept].log_odds(Counts(right, wrong)))

    def predict(self, responses: Sequence[Response]) -> list[float]:
        """The chance of each response being right, from that student's earlier ones."""
        return [
            _chance(sum(self.weights[c].log_odds(n) for c, n in row.items() if c in self.weights))
            for row in _counts_before(responses)
        ]


def fit(responses: Sequence[Response]) -> Model:
    """Fit on responses that are in each student's time order."""
    from sklearn.feature_extraction import DictVectorizer

    from learners.tracing.logistic import fit_logistic

    concepts = dict.fromkeys(concept for response in responses for concept in response.skills)
    if not concepts:
        return Model()
    columns = DictVectorizer()
    features = columns.fit_transform(
        {(c, i): value for c, counts in row.items() for i, value in enumerate((1.0, *counts))}
        for row in _counts_before(responses)
    )
    weights = fit_logistic(features, [response.score for response in responses]).tolist()
    column = columns.vocabulary_
    return Model({c: Weights(*(weights[column[c, i]] for i in range(3))) for c in concepts})


def count(history: Iterable[Response]) -> dict[str, Counts]:
    """One student's counts on each concept that they have met."""
    counts: dict[str, Counts] = {}
    for response in history:
        counts |= {c: counts.get(c, Counts()).after(response.score) for c in response.skills}
    return counts


def _counts_before(responses: Iterable[Response]) -> Iterator[dict[str, Counts]]:
    students: dict[str, dict[str, Counts]] = defaultdict(dict)
    for response in responses:
        counts = students[response.student]
        before = {concept: counts.get(concept, Counts()) for concept in response.skills}
        yield before
        counts |= {concept: n.after(response.score) for concept, n in before.items()}


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
