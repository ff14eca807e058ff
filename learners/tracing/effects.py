"""How much harder or easier a question, a topic or a context makes an answer, in log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from learners.tracing.sequences import Floats, Integers

FOLDS = 10


class Term(NamedTuple):
    """One weight for each distinct key, which multiplies `size`."""

    keys: Integers
    shrinkage: float
    size: Floats | float = 1.0


@dataclass(frozen=True, slots=True)
class Effects:
    """Terms fitted in turn, each by one Newton step on what the earlier ones leave unexplained."""

    keys: list[Integers]
    weights: list[Floats]

    @classmethod
    def fit(
        cls, terms: Sequence[Term], offset: Floats, score: Floats, student: Integers
    ) -> tuple[Self, Floats]:
        """The effects, and each row's as fitted on other students alone.

        A model that is trained on the latter trusts them no more than a new student warrants.
        """
        keys, codes = zip(*(np.unique(t.keys, return_inverse=True) for t in terms), strict=True)
        held_out = np.zeros((len(score), len(terms)))
        for fold in range(FOLDS):
            rows = student % FOLDS == fold
            weights = _weights(terms, codes, offset, score, ~rows)
            for column, term in enumerate(terms):
                held_out[rows, column] = (weights[column][codes[column]] * term.size)[rows]
        return cls(list(keys), _weights(terms, codes, offset, score, True)), held_out

    def of(self, terms: Sequence[Term]) -> Floats:
        """One column for each term; 0 for a key that was never seen."""
        columns = []
        for term, keys, weights in zip(terms, self.keys, self.weights, strict=True):
            at = np.searchsorted(keys, term.keys).clip(max=len(keys) - 1)
            columns.append(weights[at] * (keys[at] == term.keys) * term.size)
        return np.column_stack(columns)


def _weights(
    terms: Sequence[Term],
    codes: Sequence[Integers],
    log_odds: Floats,
    score: Floats,
    used: np.ndarray | bool,
) -> list[Floats]:
    fitted = []
    for term, code in zip(terms, codes, strict=True):
        chance, size = expit(log_odds), term.size * used
        slope = np.bincount(code, (score - chance) * size)
        curvature = np.bincount(code, chance * (1 - chance) * size**2)
        fitted.append(slope / (curvature + term.shrinkage))
        log_odds = log_odds + fitted[-1][code] * term.size
    return fitted
