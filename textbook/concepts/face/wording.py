"""Features that name a word: the phrase's own words and endings, and the words around it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Gap, number_distinct


@dataclass(frozen=True, slots=True)
class Facts:
    """Row `rows[i]` has the feature `names[which[i]]`."""

    names: list[str]
    rows: np.ndarray
    which: np.ndarray


def wording(found: Candidates) -> Iterator[Facts]:
    yield from _own_words(found)
    yield from _words_around(found)


def _own_words(found: Candidates) -> Iterator[Facts]:
    corpus = found.corpus
    first, last = found.first[found.lead], found.last[found.lead]
    alone, longer = np.flatnonzero(first == last), np.flatnonzero(first < last)
    places = (
        ("only", alone, first),
        ("first", longer, first),
        ("last", np.arange(len(last)), last),
    )
    for place, rows, word in places:
        yield Facts([f"{place}={form}" for form in corpus.forms], rows, corpus.form[word[rows]])
    for size in (1, 2, 3, 4):
        endings, ending = number_distinct(word[-size:].rjust(size, "^") for word in corpus.lowered)
        for place, rows, word in places:
            names = [f"{place}=-{letters}" for letters in endings]
            yield Facts(names, rows, ending[corpus.lower[word[rows]]])


def _words_around(found: Candidates) -> Iterator[Facts]:
    """The two words or punctuation marks on each side: at the first occurrence, and at any."""
    corpus = found.corpus
    words = corpus.lowered
    tokens = [*words, *(f"<{gap.name.lower()}>" for gap in Gap)]
    sides = (
        ("left", 1, corpus.gap, found.first),
        ("right", -1, np.roll(corpus.gap, -1), found.last),
    )
    for side, shift, gap, edge in sides:
        mark, neighbour = len(words) + gap.astype(np.int32), np.roll(corpus.lower, shift)
        near = np.where(gap > Gap.HYPHEN, mark, neighbour)
        far = np.where(gap > Gap.HYPHEN, neighbour, np.roll(near, shift))
        far = np.where(gap >= Gap.SENTENCE, mark, far)
        for place, token in ((side, near[edge]), (f"far {side}", far[edge])):
            rows = np.arange(len(found))
            yield Facts([f"{place} at first={name}" for name in tokens], rows, token[found.lead])
            pairs = np.sort(found.row.astype(np.int64) * len(tokens) + token)
            pairs = pairs[np.diff(pairs, prepend=-1) != 0]
            yield Facts([f"{place}={name}" for name in tokens], *np.divmod(pairs, len(tokens)))
