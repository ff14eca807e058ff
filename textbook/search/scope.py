"""Scores passages and sentences within a few sections for each query, however long the book."""

from itertools import pairwise

import numpy as np

from textbook.search.weighting import Matrix, scores


class Postings:
    """Weights of terms by texts, cut up so that those of one term in one section can be found."""

    def __init__(self, weights: Matrix, starts: np.ndarray) -> None:
        """`starts` holds each section's first text, and then the number of texts."""
        self.starts = starts
        terms, sections = _owners(weights.indptr), _owners(starts)[weights.indices]
        first = np.ones(weights.nnz, bool)
        first[1:] = (terms[1:] != terms[:-1]) | (sections[1:] != sections[:-1])
        # A last key above all others lets every search end at some key.
        self._keys = np.append(self._key(terms[first], sections[first]), np.iinfo(np.int64).max)
        cuts = np.flatnonzero(np.append(first, True)).astype(np.int32)
        layout = (weights.data, weights.indices, cuts)
        self._pieces = Matrix(layout, shape=(len(cuts) - 1, weights.shape[1]))

    def scores(self, queries: Matrix, sections: np.ndarray) -> np.ndarray:
        """The score of every text in each query's row of `sections`, one section after another."""
        asker = _owners(queries.indptr)
        keys = self._key(queries.indices[:, None], sections[asker])
        pieces = np.searchsorted(self._keys, keys)
        terms, places = np.nonzero(self._keys[pieces] == keys)
        found = self._pieces[pieces[terms, places]]
        bounds, sizes = _bounds(self.starts, sections), np.diff(found.indptr)
        shifts = bounds[:-1].reshape(sections.shape) - self.starts[sections]
        texts = found.indices + np.repeat(shifts[asker[terms], places], sizes)
        sums = np.bincount(texts, found.data * np.repeat(queries.data[terms], sizes), bounds[-1])
        return sums.astype(float, copy=False)  # they are integers where nothing matched

    def split(self, by_text: np.ndarray, sections: np.ndarray) -> list[np.ndarray]:
        """Such scores, section by section."""
        return [by_text[a:b] for a, b in pairwise(_bounds(self.starts, sections).tolist())]

    def highest(self, by_text: np.ndarray, sections: np.ndarray) -> np.ndarray:
        """The highest of such scores in each section."""
        firsts = _bounds(self.starts, sections)[:-1]
        return np.maximum.reduceat(by_text, firsts).reshape(sections.shape)

    def _key(self, terms: np.ndarray, sections: np.ndarray) -> np.ndarray:
        return terms * np.int64(len(self.starts)) + sections


class Scope:
    """The sections in which each query is scored. Every result has the shape of `sections`."""

    def __init__(self, sections: np.ndarray) -> None:
        self.sections = sections

    @classmethod
    def best(cls, by_section: np.ndarray, most: int) -> "Scope":
        """Each row's highest columns, in the book's order."""
        most = min(most, by_section.shape[1])
        return cls(np.sort(np.argpartition(-by_section, most - 1)[:, :most]))

    def narrow(self, by_section: np.ndarray) -> np.ndarray:
        return np.take_along_axis(by_section, self.sections, axis=1)

    def widen(self, values: np.ndarray, sections: int) -> np.ndarray:
        """The reverse of `narrow`, with zero for the sections that are left out."""
        by_section = np.zeros((len(values), sections))
        np.put_along_axis(by_section, self.sections, values, axis=1)
        return by_section

    def scores(self, queries: Matrix, by_section: Matrix) -> np.ndarray:
        return self.narrow(scores(queries, by_section))

    def highest(self, queries: Matrix, postings: Postings) -> np.ndarray:
        """The score of each section's best text."""
        return postings.highest(postings.scores(queries, self.sections), self.sections)

    def nearest(self, queries: np.ndarray, texts: np.ndarray, starts: np.ndarray) -> np.ndarray:
        """The same for dense vectors, by their product."""
        found = np.zeros(self.sections.size)
        order = np.argsort(self.sections, axis=None)
        sections, firsts = np.unique(self.sections.ravel()[order], return_index=True)
        for section, cells in zip(sections, np.split(order, firsts[1:]), strict=True):
            own = texts[starts[section] : starts[section + 1]]
            found[cells] = (own @ queries[cells // self.sections.shape[1]].T).max(axis=0)
        return found.reshape(self.sections.shape)


def _owners(starts: np.ndarray) -> np.ndarray:
    """For each member of some groups in a row, its group."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def _bounds(starts: np.ndarray, sections: np.ndarray) -> np.ndarray:
    """Where each of these sections begins when their texts are laid end to end, then the end."""
    return np.append(0, np.cumsum(starts[sections + 1] - starts[sections]))
