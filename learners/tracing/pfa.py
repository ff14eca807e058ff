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
    import numpy as np
    from scipy.sparse import csr_array

    from learners.tracing.logistic import fit_logistic
    from learners.tracing.sequences import Practice, decayed_sums, pair

    practice = Practice.of(responses)
    if not practice.names:
        return Model()
    outcomes = np.column_stack([practice.score, 1 - practice.score])
    counts = decayed_sums(pair(practice.student, practice.concept), outcomes, [1.0])[..., 0]
    values = np.column_stack([np.ones(len(counts)), counts])  # in the order of `Weights`
    columns = practice.concept[:, None] * 3 + np.arange(3)
    features = csr_array((values.ravel(), (practice.row.repeat(3), columns.ravel())))
    weights = fit_logistic(features, [response.score for response in responses]).reshape(-1, 3)
    return Model(dict(zip(practice.names, map(Weights._make, weights.tolist()), strict=True)))


def _counts_before(responses: Iterable[Response]) -> Iterator[dict[str, Counts]]:
    students: dict[str, dict[str, Counts]] = defaultdict(dict)
    for response in responses:
        counts = students[response.student]
        before = {concept: counts.get(concept, Counts()) for concept in response.skills}
        yield before
        counts |= {concept: n.after(response.score) for concept, n in before.items()}


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
