"""Logistic regression with named features: scoring, and fitting on top of earlier weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import matmul
from typing import TYPE_CHECKING

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.face.features import features
from textbook.concepts.face.wording import wording

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Weights = dict[str, float]

BIAS = "bias"
_WORD_SCALE = 1.6  # a word is held back less than a standardised measure


def log_odds(found: Candidates, weights: Weights) -> np.ndarray:
    """For each row, one feature at a time, so that no matrix of the whole book is ever held."""
    total = np.full(len(found), weights.get(BIAS, 0.0), np.float32)
    for name, values in features(found):
        total += np.float32(weights.get(name, 0.0)) * values
    for facts in wording(found):
        each = np.array([weights.get(name, 0.0) for name in facts.names])
        total += np.bincount(facts.rows, each[facts.which], len(found))
    return total


def chance(odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(odds.astype(np.float64) / 2)


@dataclass(frozen=True)
class Examples:
    """The features of some rows: `measures` and `words` have a column for each of their names."""

    measure_names: list[str]
    measures: np.ndarray
    word_names: list[str]
    words: "csr_array"

    def log_odds(self, weights: Weights) -> np.ndarray:
        measures, words = (
            np.array([weights.get(name, 0.0) for name in names], np.float32)
            for names in (self.measure_names, self.word_names)
        )
        return self.measures @ measures + self.words @ words + weights.get(BIAS, 0.0)

    def without_words(self) -> "Examples":
        return replace(self, word_names=[], words=self.words[:, :0])


def examples(found: Candidates, rows: np.ndarray) -> Examples:
    word_names, words = _words(found, rows)
    names, cells = [], bytearray()  # it grows in place, where stacking would copy
    for name, values in features(found):
        names.append(name)
        cells += values[rows].astype(np.float32).tobytes()
    measures = np.frombuffer(cells, np.float32).reshape(len(names), len(rows)).T
    return Examples(names, measures, word_names, words)


def _words(found: Candidates, rows: np.ndarray) -> tuple[list[str], "csr_array"]:
    from scipy.sparse import csr_array, hstack

    place = np.full(len(found), -1, np.int32)
    place[rows] = np.arange(len(rows))
    names, blocks = [], []
    for facts in wording(found):
        wanted = place[facts.rows] >= 0
        used, column = np.unique(facts.which[wanted], return_inverse=True)
        names += [facts.names[which] for which in used.tolist()]
        cells = (place[facts.rows[wanted]], column.astype(np.int32))
        ones = np.ones(len(column), np.float32)
        blocks.append(csr_array((ones, cells), shape=(len(rows), len(used))))
    return names, hstack(blocks, "csr")


def pooled(parts: Sequence[Examples]) -> Examples:
    """Several texts' examples as one. Words that only one of them has are left out."""
    from scipy.sparse import csr_array, vstack

    counts = Counter(name for part in parts for name in part.word_names)
    names = [name for name, count in counts.items() if count >= min(2, len(parts))]
    columns = {name: column for column, name in enumerate(names)}
    blocks = []
    for part in parts:
        old = [column for column, name in enumerate(part.word_names) if name in columns]
        new = [columns[part.word_names[column]] for column in old]
        cells = (np.ones(len(old), np.float32), (old, new))
        blocks.append(part.words @ csr_array(cells, shape=(len(part.word_names), len(names))))
    measures = np.vstack([part.measures for part in parts])
    return Examples(parts[0].measure_names, measures, names, vstack(blocks, "csr"))


def fit(data: Examples, labels: np.ndarray, offset: np.ndarray, restraint: float) -> Weights:
    """The weights to add to the log odds `offset`. With few labels they stay near zero."""
    measures = np.array(data.measures, order="F")
    mean, spread = standardise(measures, len(labels))
    blocks = [np.full((len(labels), 1), 5, np.float32), measures, data.words * _WORD_SCALE]
    (level,), of_measures, of_words = regress(blocks, labels, offset, restraint)
    slopes = of_measures / spread
    values = [5 * level - slopes @ mean, *slopes, *(of_words * _WORD_SCALE)]
    return dict(zip([BIAS, *data.measure_names, *data.word_names], map(float, values), strict=True))


def standardise(measures: np.ndarray, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Puts the measures on one scale, in place. Gives the mean and spread of their first `rows`."""
    mean = measures[:rows].mean(0)
    spread = np.maximum([column.std() for column in measures[:rows].T], np.float32(0.15))
    measures -= mean
    measures /= spread
    return mean, spread


def regress(
    blocks: Sequence["np.ndarray | csr_array"],
    labels: np.ndarray,
    offset: np.ndarray,
    restraint: float,
) -> list[np.ndarray]:
    """For each block of features, a weight for each of its columns.

    scikit-learn's logistic regression takes no offset, hence the loss is written out.
    """
    from scipy.optimize import minimize

    *splits, columns = np.cumsum([block.shape[1] for block in blocks])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        parts = np.split(weights.astype(np.float32), splits)
        odds = sum(map(matmul, blocks, parts), offset.astype(np.float64))
        error = (chance(odds) - labels).astype(np.float32)
        value = np.logaddexp(0, odds).sum() - odds @ labels + restraint * weights @ weights / 2
        return value, np.concatenate([error @ block for block in blocks]) + restraint * weights

    best = minimize(loss, np.zeros(columns), jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    return np.split(best.x.astype(np.float32), splits)
