"""Texts as sparse counts, with a row for each text and a column for each term."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np

from textbook.search.weighting import Matrix


class Vocabulary:
    """The words of some texts."""

    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        columns: dict[str, int] = defaultdict(count().__next__)
        rows = [*map(tuple, texts)]
        self.counts = _count(*_number(rows, columns), len(rows), len(columns))
        self.columns = dict(columns)

    def queries(self, texts: Iterable[Iterable[str]]) -> Matrix:
        """The counts of other texts, in the same columns."""
        known = [[word for word in text if word in self.columns] for text in texts]
        return _count(*_number(known, self.columns), len(known), len(self.columns))


class Pairs:
    """The pairs of adjacent words in some texts. Each is kept as one number, for speed."""

    def __init__(self, texts: Sequence[Sequence[str]]) -> None:
        words = dict.fromkeys(chain.from_iterable(texts))
        self._numbers: dict[str, int] = defaultdict(int, zip(words, count(1)))
        rows, codes = self._encode(texts)
        order = np.argsort(codes)
        rows, codes = rows[order], codes[order]
        first = np.diff(codes, prepend=-1) != 0
        self._codes = codes[first]
        self.counts = _count(rows, first.cumsum(dtype=np.int32) - 1, len(texts), len(self._codes))

    def queries(self, texts: Sequence[Sequence[str]]) -> Matrix:
        """The counts of other texts, in the same columns."""
        rows, codes = self._encode(texts)
        columns = np.searchsorted(self._codes, codes)
        known = columns < np.searchsorted(self._codes, codes, side="right")
        return _count(rows[known], columns[known], len(texts), len(self._codes))

    def _encode(self, texts: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
        rows, numbers = _number(texts, self._numbers)
        whole = rows[:-1] == rows[1:]
        return rows[1:][whole], numbers[:-1][whole].astype(np.int64) << 32 | numbers[1:][whole]


def _number(
    texts: Sequence[Sequence[str]], numbers: dict[str, int]
) -> tuple[np.ndarray, np.ndarray]:
    """For each word in turn, its text's place and its own number."""
    values = np.fromiter(map(numbers.__getitem__, chain.from_iterable(texts)), np.int32)
    lengths = np.fromiter(map(len, texts), np.int64)
    return np.repeat(np.arange(len(texts), dtype=np.int32), lengths), values


def _count(rows: np.ndarray, columns: np.ndarray, texts: int, terms: int) -> Matrix:
    cells = (rows, columns.astype(np.int32, copy=False))
    return Matrix((np.ones(len(rows), np.float32), cells), shape=(texts, max(terms, 1)))
