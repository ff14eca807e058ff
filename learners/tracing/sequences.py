"""Rows grouped into sequences, such as one student's answers on one concept, as arrays."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from learners.tracing.data import Response

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def encode(names: Iterable[Hashable], codes: dict) -> Integers:
    """A number for each name, from `codes`, to which new names are added."""
    return np.array([codes.setdefault(name, len(codes)) for name in names], dtype=np.int64)


def pair(first: Integers, second: Integers) -> Integers:
    """One code for each distinct pair of codes."""
    return first << 32 | second


def positions(sorted_groups: Integers) -> Integers:
    """Each row's place in its group, from 0."""
    rows = np.arange(len(sorted_groups))
    starts = np.diff(sorted_groups, prepend=-1) != 0
    return rows - np.maximum.accumulate(rows * starts)


def decayed_sums(groups: Integers, values: Floats, decays: Sequence[float]) -> Floats:
    """For each row, the sums of `values` over the earlier rows of its group.

    The shape is (row, column of values, decay). At each step, a sum is multiplied by its decay.
    """
    order = np.argsort(groups, kind="stable")
    place = positions(groups[order])
    steps = np.split(np.argsort(place, kind="stable"), np.bincount(place).cumsum()[:-1])
    sums = np.zeros((*values.shape, len(decays)))
    for step in steps[1:]:
        rows, before = order[step], order[step - 1]
        sums[rows] = sums[before] * decays + values[before, :, None]
    return sums


@dataclass(frozen=True, slots=True)
class Practice:
    """Responses spread out to one entry for each of their concepts."""

    names: list[str]
    row: Integers  # the response that the entry came from
    student: Integers
    concept: Integers  # a place in `names`
    score: Floats

    @classmethod
    def of(cls, responses: Sequence[Response]) -> Self:
        names: dict[str, int] = {}
        concept = encode((c for response in responses for c in response.skills), names)
        row = np.repeat(np.arange(len(responses)), [len(r.skills) for r in responses])
        student = encode((response.student for response in responses), {})
        score = np.array([response.score for response in responses], dtype=float)
        return cls(list(names), row, student[row], concept, score[row])
