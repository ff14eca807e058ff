"""Fitting BKT to every concept at once, by expectation maximisation.

An answer is a 2×2 matrix: the chance of moving between "unknown" and "known", times the chance of
the score in the new state. A sequence's likelihood is the product of its matrices. Multiplying
them in pairs takes log(length) array operations, and a run of answers that many students share is
multiplied once. The expected counts are the derivatives, carried back down the same tree.
"""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from learners.tracing import bkt
from learners.tracing.data import Response
from learners.tracing.mastery import Tracer
from learners.tracing.sequences import Floats, Integers, Practice, pair, positions

# In the order of `bkt.Parameters`. With guess and slip under a half, a right answer is good news.
LOWEST = np.array([0.01, 0.001, 0.01, 0.01, 0.0])
HIGHEST = np.array([0.99, 0.5, 0.49, 0.49, 0.3])
START = np.array(astuple(bkt.Parameters(forget=0.02)))  # EM never moves a chance of 0
PSEUDO_COUNT = 5.0
TOLERANCE = 1e-4
MOST_ROUNDS = 50


def fit(responses: Sequence[Response]) -> Tracer:
    """Each concept's parameters, drawn towards those of all concepts where its answers are few."""
    practice = Practice.of(responses)
    if not practice.names:
        return Tracer()
    tree = _Tree(practice)
    fitted = np.tile(START, (len(practice.names), 1))
    for _ in range(MOST_ROUNDS):
        events, chances = tree.expected_counts(fitted)
        shared = _estimate(events.sum(axis=0), chances.sum(axis=0), START)
        before, fitted = fitted, _estimate(events, chances, shared)
        if np.abs(fitted - before).max() < TOLERANCE:
            break
    rows = zip(practice.names, fitted.tolist(), strict=True)
    return Tracer(bkt.Parameters(*shared.tolist()), {c: bkt.Parameters(*row) for c, row in rows})


def _estimate(events: Floats, chances: Floats, expected: Floats) -> Floats:
    return np.clip((events + PSEUDO_COUNT * expected) / (chances + PSEUDO_COUNT), LOWEST, HIGHEST)


class _Tree:
    """The products to compute. Its leaves are the distinct (concept, score, is first) answers."""

    def __init__(self, practice: Practice) -> None:
        sequence = pair(practice.concept, practice.student)
        order = np.argsort(sequence, kind="stable")
        sequence, concept, score = sequence[order], practice.concept[order], practice.score[order]
        first = positions(sequence) == 0
        kinds = pair(concept, np.unique(score, return_inverse=True)[1] * 2 + first)
        _, example, nodes = np.unique(kinds, return_index=True, return_inverse=True)
        self.concept, self.score, self.first = concept[example], score[example], first[example]
        self.size = len(example)
        self.levels: list[tuple[slice, Integers, Integers]] = []
        while (odd := positions(sequence) % 2 == 1).any():
            right = np.flatnonzero(odd)
            nodes[right - 1] = self._add_level(nodes[right - 1], nodes[right])
            nodes, sequence = nodes[~odd], sequence[~odd]
        self.roots, self.repeats = np.unique(nodes, return_counts=True)

    def _add_level(self, left: Integers, right: Integers) -> Integers:
        _, example, nodes = np.unique(pair(left, right), return_index=True, return_inverse=True)
        start, self.size = self.size, self.size + len(example)
        self.levels.append((slice(start, self.size), left[example], right[example]))
        return start + nodes

    def expected_counts(self, parameters: Floats) -> tuple[Floats, Floats]:
        """By concept and parameter: how often its event happened, and how often it could have."""
        moves = self._expected_moves(self._leaves(parameters))
        unknown, known = moves.sum(axis=0)
        from_unknown, from_known = moves.sum(axis=1) * ~self.first
        counts = [
            (known * self.first, (unknown + known) * self.first),
            (moves[0, 1] * ~self.first, from_unknown),
            (unknown * self.score, unknown),
            (known * (1 - self.score), known),
            (moves[1, 0] * ~self.first, from_known),
        ]
        sums = np.array([[np.bincount(self.concept, n) for n in both] for both in counts])
        return sums[:, 0].T, sums[:, 1].T

    def _leaves(self, parameters: Floats) -> Floats:
        """Matrices as (state before, state after, leaf). A first answer moves from the prior."""
        prior, learn, guess, slip, forget = parameters[self.concept].T
        to_known = np.where(self.first, prior, [learn, 1 - forget])
        right = np.array([guess, 1 - slip])
        seen = right**self.score * (1 - right) ** (1 - self.score)
        return np.stack([1 - to_known, to_known], axis=1) * seen

    def _expected_moves(self, leaves: Floats) -> Floats:
        count = leaves.shape[2]
        products = np.empty((2, 2, self.size))
        products[..., :count] = leaves
        steps = []
        for nodes, left, right in self.levels:
            a, b = products.take(left, axis=2), products.take(right, axis=2)
            product = np.einsum("ijn,jkn->ikn", a, b)
            scale = 1 / product.sum(axis=(0, 1))  # or long sequences underflow
            products[..., nodes] = product * scale
            steps.append((nodes, left, right, a, b, scale))

        slopes = np.zeros_like(products)
        slopes[0][:, self.roots] = self.repeats / products[0].take(self.roots, axis=1).sum(axis=0)
        for nodes, left, right, a, b, scale in reversed(steps):
            slope = slopes[..., nodes] * scale
            _add_at(slopes, left, np.einsum("ikn,jkn->ijn", slope, b))
            _add_at(slopes, right, np.einsum("ijn,ikn->jkn", a, slope))
        return slopes[..., :count] * leaves


def _add_at(matrices: Floats, nodes: Integers, values: Floats) -> None:
    for cells, added in zip(matrices.reshape(4, -1), values.reshape(4, -1), strict=True):
        np.add.at(cells, nodes, added)  # fast in one dimension only
