"""Short forms that a book introduces, as in "long-term potentiation (LTP)"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textbook.concepts.corpus import Corpus, Gap


@dataclass(frozen=True, slots=True)
class Abbreviation:
    """The long form is `length` words from word `first`; the short form is word `short`."""

    first: int
    length: int
    short: int


def find_abbreviations(corpus: Corpus) -> list[Abbreviation]:
    """Each "long form (SF)", in reading order."""
    shaped = corpus.per_word(map(is_short_form, corpus.spellings))
    closed = np.isin(np.roll(corpus.gap, -1), (Gap.CLOSE, Gap.COMMA, Gap.SENTENCE, Gap.PASSAGE))
    found = []
    for short in np.flatnonzero(shaped & closed & (corpus.gap == Gap.OPEN)).tolist():
        first = short - 1
        while short - first < 9 and corpus.gap[first] <= Gap.HYPHEN:
            first -= 1
        words = [corpus.spellings[spelling] for spelling in corpus.spelling[first : short + 1]]
        length = long_form_length(words[:-1], words[-1], corpus.language.stop_words)
        if length:
            found.append(Abbreviation(short - length, length, short))
    return found


def is_short_form(word: str) -> bool:
    return 2 <= len(word) <= 8 and word.isalnum() and sum(map(str.isupper, word)) >= 2


def long_form_length(words: Sequence[str], short: str, stop_words: frozenset[str]) -> int:
    """How many of the last `words` spell out `short`; 0 if they do not."""
    letters = re.sub(r"(?<=[A-Z])s$", "", short).lower()
    words = [word.lower() for word in words]
    tails = [
        words[-length:]
        for length in range(1, min(len(words), len(letters) + 3) + 1)
        if words[-length][0] == letters[0] and words[-length] not in stop_words
    ]
    for tail in tails:
        if letters in (_initials(tail, frozenset()), _initials(tail, stop_words)):
            return len(tail)
    for tail in tails:
        remaining = iter("".join(tail))
        if all(letter in remaining for letter in letters) and len("".join(tail)) > len(short) + 2:
            return len(tail)
    return 0


def _initials(words: Sequence[str], skipped: frozenset[str]) -> str:
    return "".join(word[0] for word in words if word not in skipped)


class ShortForms:
    """The short forms that have one meaning in a book, by their keys."""

    def __init__(self, corpus: Corpus) -> None:
        meanings: dict[str, dict[str, str]] = defaultdict(dict)
        for found in find_abbreviations(corpus):
            long = corpus.key(found.first, found.length)
            meanings[corpus.key(found.short, 1)].setdefault(long.replace(" ", ""), long)
        self._long = {
            short: long
            for short, longs in meanings.items()
            if len(longs) == 1
            for long in longs.values()
        }
        self._short = {long: short for short, long in self._long.items()}

    def spell_out(self, key: str) -> str:
        return self._long.get(key, key)

    def shorten(self, key: str) -> str:
        return self._short.get(key, key)
