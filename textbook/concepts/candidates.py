"""Every run of words that could be a concept, and where it occurs."""

from collections.abc import Iterable, Mapping

import numpy as np

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.cues import links

LONGEST = 6  # words


class Candidates:
    """A *row* is one phrase in one section. Rows are sorted by phrase, then section.

    `first`, `length` and `row` have an entry for each occurrence, sorted by row, then place.
    `phrase`, `section` and `lead` (the earliest occurrence) have one for each row.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        first, length, phrase = _occurrences(corpus)
        order = np.lexsort((first, phrase))
        self.first, self.length, phrase = first[order], length[order], phrase[order]
        self.last = self.first + self.length - 1
        section = corpus.section[self.first]
        new_phrase = np.diff(phrase, prepend=-1) != 0
        new_row = new_phrase | (np.diff(section, prepend=-1) != 0)
        self.row = np.cumsum(new_row, dtype=np.int32) - 1
        self.lead = np.flatnonzero(new_row)
        self.section = section[self.lead]
        self.phrase = np.cumsum(new_phrase[self.lead], dtype=np.int32) - 1
        self.debut = np.flatnonzero(new_phrase[self.lead])  # each phrase's earliest row
        self.count = np.diff(self.lead, append=len(first))
        self._rows = np.full((LONGEST + 2, len(corpus) + 1), -1, np.int32)
        self._rows[self.length, self.first] = self.row

    def __len__(self) -> int:
        return len(self.lead)

    def row_at(self, first: np.ndarray, length: np.ndarray) -> np.ndarray:
        """The row of each run of words, or -1 where it is no candidate."""
        return self._rows[np.minimum(length, LONGEST + 1), first]

    def in_section(self, values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
        """Reduce one value for each occurrence to one for each row."""
        return how.reduceat(values, self.lead, dtype=np.float32)

    def in_book(self, values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
        """Reduce one value for each row over all rows of its phrase."""
        return how.reduceat(values, self.debut, dtype=np.float32)[self.phrase]

    def key(self, row: int) -> str:
        return self.corpus.key(self.first[self.lead[row]], self.length[self.lead[row]])

    def marked(self, keys: Mapping[str, Iterable[str]]) -> np.ndarray:
        """Whether each row's phrase is among the keys that are listed for its section."""
        marks = np.zeros(len(self), bool)
        for place, section in enumerate(self.corpus.sections):
            for key in keys.get(section.key, ()):
                rows = self.rows_of(key)
                marks[rows[self.section[rows] == place]] = True
        return marks

    def rows_of(self, key: str) -> np.ndarray:
        first = self.corpus.places(key)
        rows = self.row_at(first, np.full(len(first), len(key.split())))
        return rows[rows >= 0]

    def text(self, row: int) -> str:
        lead = self.lead[row]
        found = slice(lead, lead + min(self.count[row], 50))
        return self.corpus.usual_text(zip(self.first[found], self.length[found], strict=True))


def _occurrences(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each candidate's first word, its length, and a number that equal phrases share."""
    gap = np.append(corpus.gap, Gap.PASSAGE)
    hyphen_before, hyphen_after = gap[:-1] == Gap.HYPHEN, gap[1:] == Gap.HYPHEN
    stop = corpus.stop
    digits = corpus.per_word(word.isdigit() for word in corpus.spellings)
    short = corpus.per_word(len(word) == 1 for word in corpus.spellings)
    opens = ~stop & ~hyphen_before & ~digits
    closes = ~stop & ~hyphen_after & ~digits & _may_be_noun(corpus)
    inside = np.append(~stop | corpus.among(links(corpus.language)), False) & (gap <= Gap.HYPHEN)

    first = np.flatnonzero(opens).astype(np.int32)
    phrase, stops = corpus.form[first].astype(np.int64), np.zeros(len(first), np.int8)
    found = []
    for length in range(1, LONGEST + 1):
        whole = closes[first + length - 1] & (stops <= 2) & ((length > 1) | ~short[first])
        lengths = np.full(whole.sum(), length, np.int32)
        found.append((first[whole], lengths, phrase[whole] * (LONGEST + 1) + length))
        longer = inside[first + length] & (stops <= 2)
        first, phrase, stops = first[longer], phrase[longer], stops[longer]
        stops += stop[first + length]
        extended = phrase * len(corpus.forms) + corpus.form[first + length]
        phrase = np.unique(extended, return_inverse=True)[1]
    first, lengths, phrase = map(np.concatenate, zip(*found, strict=True))
    return first, lengths, phrase


def _may_be_noun(corpus: Corpus) -> np.ndarray:
    if corpus.language.code == "de":
        return corpus.per_word(not word.islower() for word in corpus.spellings)
    return np.ones(len(corpus), bool)
