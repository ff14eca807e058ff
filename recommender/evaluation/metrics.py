"""How good a ranked list is, and how sure a mean over questions is."""

from collections.abc import Callable, Sequence, Set
from math import log2

import numpy as np

DEPTH = 5
RESAMPLES = 1999  # so that the least p is 0.0005, which never prints as 0.000

Metric = Callable[[Sequence[str], Set[str]], float]


def average_precision(ranked: Sequence[str], relevant: Set[str]) -> float:
    return sum(_precisions(ranked, relevant)) / len(relevant)


def remrec_precision(ranked: Sequence[str], relevant: Set[str]) -> float:
    """RemRec's average precision, which divides by the hits found and so forgives the missed."""
    precisions = _precisions(ranked, relevant)
    return sum(precisions) / max(len(precisions), 1)


def reciprocal_rank(ranked: Sequence[str], relevant: Set[str]) -> float:
    return next((1 / rank for rank in _hits(ranked, relevant)), 0.0)


def ndcg(ranked: Sequence[str], relevant: Set[str]) -> float:
    ideal = sum(1 / log2(rank + 2) for rank in range(min(len(relevant), DEPTH)))
    return sum(1 / log2(rank + 1) for rank in _hits(ranked, relevant)) / ideal


def first_hit(ranked: Sequence[str], relevant: Set[str]) -> float:
    return float(1 in _hits(ranked, relevant))


def _hits(ranked: Sequence[str], relevant: Set[str]) -> list[int]:
    return [rank for rank, key in enumerate(ranked[:DEPTH], 1) if key in relevant]


def _precisions(ranked: Sequence[str], relevant: Set[str]) -> list[float]:
    return [found / rank for found, rank in enumerate(_hits(ranked, relevant), 1)]


def interval(groups: Sequence[Sequence[float]], seed: int) -> tuple[float, float]:
    """The 95% interval of the mean of all values, drawing whole groups (questions) again."""
    low, high = np.quantile(_resampled_means(groups, seed), [0.025, 0.975])
    return float(low), float(high)


def p_value(differences: Sequence[Sequence[float]], seed: int) -> float:
    """The two-sided bootstrap test that paired differences, grouped by question, average zero."""
    mean = np.concatenate(differences).mean()
    as_far = np.abs(_resampled_means(differences, seed) - mean) >= abs(mean) - 1e-12
    return float((as_far.sum() + 1) / (RESAMPLES + 1))


def _resampled_means(groups: Sequence[Sequence[float]], seed: int) -> np.ndarray:
    sums, sizes = np.array([sum(g) for g in groups]), np.array([len(g) for g in groups])
    draws = np.random.default_rng(seed).integers(len(groups), size=(RESAMPLES, len(groups)))
    return sums[draws].sum(axis=1) / sizes[draws].sum(axis=1)
