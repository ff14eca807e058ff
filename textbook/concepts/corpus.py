"""A book's body as arrays with one entry per word, so that counting is done by numpy."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from textbook.concepts.keys import fold
from textbook.formats.data import Section
from textbook.language import WORD, Language

_WORDS_AND_GAPS = re.compile(f"({WORD.pattern})")


class Gap(IntEnum):
    """What stands between two words. A phrase may run across the first two kinds."""

    SPACE = 0
    HYPHEN = 1
    QUOTE = 2
    COMMA = 3
    OPEN = 4
    CLOSE = 5
    DASH = 6
    COLON = 7
    OTHER = 8
    SENTENCE = 9
    PASSAGE = 10


_GAP_SIGNS = (
    (Gap.SPACE, re.compile(r"^(?:[^\S\n]*|['’] )$")),
    (Gap.HYPHEN, re.compile(r"^[-‐‑–'’]$")),
    (Gap.SENTENCE, re.compile(r"[.!?]\S{0,3}\s|[\n。！？।]")),
    (Gap.OPEN, re.compile(r"[(\[（]")),
    (Gap.CLOSE, re.compile(r"[)\]）]")),
    (Gap.COLON, re.compile(r"[:：]")),
    (Gap.COMMA, re.compile(r"[,;，、]")),
    (Gap.DASH, re.compile(r"[—–]|--| - ")),
    (Gap.QUOTE, re.compile(r"[\"“”„«»‘’'`「」]")),
)


class Corpus:
    """The words of some sections, in reading order. Code and formulas are left out."""

    def __init__(self, sections: Sequence[Section], language: Language) -> None:
        self.sections = sections
        self.language = language
        placed = [
            (number, passage)
            for number, section in enumerate(sections)
            for passage in section.passages
            if passage.kind not in ("code", "formula")
        ]
        self.passages = [passage for _, passage in placed]

        words: list[str] = []
        gaps: list[str] = []
        sizes = []
        for passage in self.passages:
            pieces = _WORDS_AND_GAPS.split(passage.text)
            words += pieces[1::2]
            gaps += pieces[:-1:2]
            sizes.append(len(pieces) // 2)

        self.spellings, self.spelling = _number(words)
        self.forms, form_of_spelling = _number(fold(word, language) for word in self.spellings)
        self.form = form_of_spelling[self.spelling]
        self.passage = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.section = np.array([number for number, _ in placed], np.int32)[self.passage]

        signs, sign = _number(gaps)
        opens = np.diff(self.passage, prepend=-1) > 0
        self.gap = np.array([_gap(text) for text in signs], np.int8)[sign]  # before the word
        self.gap[opens] = Gap.PASSAGE

        length = self.per_word(map(len, self.spellings), np.int64)
        step = length + np.array([len(text) for text in signs], np.int64)[sign]
        total = np.cumsum(step)
        self.end = total - np.maximum.accumulate(np.where(opens, total - step, 0))
        self.start = self.end - length

    def __len__(self) -> int:
        return len(self.form)

    def per_word(self, per_spelling: Iterable[object], dtype: type = bool) -> np.ndarray:
        """Spread one value for each of `spellings` over the words."""
        return np.fromiter(per_spelling, dtype)[self.spelling]

    def among(self, words: Iterable[str]) -> np.ndarray:
        """Whether each word is one of these, which are in lower case."""
        wanted = frozenset(words)
        return self.per_word(word in wanted for word in self.lowered)

    def text(self, first: int, length: int) -> str:
        """The run of `length` words from word `first`, as the book spells it."""
        passage = self.passages[self.passage[first]]
        return passage.text[self.start[first] : self.end[first + length - 1]]

    def key(self, first: int, length: int) -> str:
        return " ".join([self.forms[form] for form in self.form[first : first + length].tolist()])

    @cached_property
    def lowered(self) -> list[str]:
        return [word.lower().replace("’", "'") for word in self.spellings]

    @cached_property
    def stop(self) -> np.ndarray:
        """Whether each word is a stop word. "WHO" is none."""
        acronym = self.per_word(len(word) > 1 and word.isupper() for word in self.spellings)
        return self.among(self.language.stop_words) & ~acronym


def _number(values: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct values, and each value's place among them."""
    places: dict[str, int] = {}
    numbers = np.array([places.setdefault(value, len(places)) for value in values], np.int32)
    return list(places), numbers


def _gap(text: str) -> Gap:
    return next((gap for gap, sign in _GAP_SIGNS if sign.search(text)), Gap.OTHER)
