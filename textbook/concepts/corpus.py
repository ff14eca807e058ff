"""A book's body as arrays with one entry per word, so that counting is done by numpy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import count

import numpy as np

from textbook.concepts.keys import SIGNED_WORD, fold
from textbook.formats.data import Passage, Section
from textbook.formats.outline.titles import is_glossary, is_study_aid
from textbook.language import Language

_WORDS_AND_GAPS = re.compile(f"({SIGNED_WORD.pattern})")
_LONGEST_ENDING = 2  # letters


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
    (Gap.SPACE, re.compile(r"^(?:[^\S\n]*|['’] ?)$")),
    (Gap.HYPHEN, re.compile(r"^[-‐‑–]$")),
    (Gap.SENTENCE, re.compile(r"[.!?]\S{0,3}\s|[\n。！？।]")),
    (Gap.OPEN, re.compile(r"[(\[（]")),
    (Gap.CLOSE, re.compile(r"[)\]）]")),
    (Gap.COLON, re.compile(r"[:：]")),
    (Gap.COMMA, re.compile(r"[,;，、]")),
    (Gap.DASH, re.compile(r"[—–]|--| - ")),
    (Gap.QUOTE, re.compile(r"[\"“”„«»‘’'`「」]")),
)


class Corpus:
    """The words of some sections, in reading order. Code, formulas and glossaries are left out.

    `spelling`, `lower` and `form` give each word's place in `spellings`, `lowered` and `forms`.
    """

    def __init__(self, sections: Sequence[Section], language: Language) -> None:
        self.sections = sections
        self.language = language
        placed = [
            (place, passage)
            for place, section in enumerate(sections)
            for passage in _prose(section)
        ]
        self.passages = [passage for _, passage in placed]
        self.passage_sections = [place for place, _ in placed]

        words: list[str] = []
        gaps: list[str] = []
        sizes = []
        for passage in self.passages:
            pieces = _WORDS_AND_GAPS.split(_unshouted(passage.text))
            words += pieces[1::2]
            gaps += pieces[:-1:2]
            sizes.append(len(pieces) // 2)

        self.spellings, self.spelling = number_distinct(words)
        self.forms, form_of_spelling = number_distinct(
            fold(word, language) for word in self.spellings
        )
        self.form = form_of_spelling[self.spelling]
        self.lowered, lower_of_spelling = number_distinct(
            word.lower().replace("’", "'") for word in self.spellings
        )
        self.lower = lower_of_spelling[self.spelling]
        self.passage = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self.section = np.array(self.passage_sections, np.int32)[self.passage]

        signs, sign = number_distinct(gaps)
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
        return np.fromiter(per_spelling, dtype).take(self.spelling)

    def among(self, words: Iterable[str]) -> np.ndarray:
        """Whether each word is one of these, which are in lower case."""
        wanted = np.zeros(len(self.lowered), bool)
        wanted[[self._lower_numbers[word] for word in words if word in self._lower_numbers]] = True
        return wanted.take(self.lower)

    def text(self, first: int, length: int) -> str:
        """The run of `length` words from word `first`, as the book spells it."""
        passage = self.passages[self.passage[first]]
        return passage.text[self.start[first] : self.end[first + length - 1]]

    def usual_text(self, runs: Iterable[tuple[int, int]]) -> str:
        """The commonest spelling of these runs, going first by those inside a sentence.

        Outside English, its shortest inflection.
        """
        votes: Counter[str] = Counter()
        for first, length in runs:
            telling = self.gap[first] < Gap.SENTENCE and not self.heading[first]
            votes[self.text(first, length)] += 100 if telling else 2 - self.heading[first]
        usual = max(votes, key=votes.__getitem__)
        if self.language.code == "en":
            return usual if votes[usual] >= 100 else self._uncapitalised(usual)
        endings = _LONGEST_ENDING * len(usual.split())
        inflections = (
            text
            for text, _ in votes.most_common()
            if len(usual) - len(text) <= endings and text.islower() == usual.islower()
        )
        return min(inflections, key=len)

    def _uncapitalised(self, text: str) -> str:
        """Without the capital that opens a sentence, if the book also writes the word so."""
        opening = SIGNED_WORD.findall(text)[0].lower()
        return text.lower() if text[1:].islower() and opening in self._spelled else text

    @cached_property
    def _spelled(self) -> frozenset[str]:
        return frozenset(self.spellings)

    def key(self, first: int, length: int) -> str:
        return " ".join([self.forms[form] for form in self.form[first : first + length].tolist()])

    def places(self, key: str) -> np.ndarray:
        """The first word of each run that has this key."""
        head, *rest = [self.form_numbers.get(form, -1) for form in key.split(" ")]
        words, starts = self._by_form
        first = words[starts[head] : starts[head + 1]] if head >= 0 else words[:0]
        first = first[first < len(self) - len(rest)]
        for offset, form in enumerate(rest, 1):
            first = first[self.form[first + offset] == form]
        return first

    @cached_property
    def form_numbers(self) -> dict[str, int]:
        return {form: number for number, form in enumerate(self.forms)}

    @cached_property
    def _lower_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.lowered)}

    @cached_property
    def _by_form(self) -> tuple[np.ndarray, np.ndarray]:
        """The words sorted by form, and where each form starts among them."""
        return np.argsort(self.form, kind="stable"), np.append(0, np.bincount(self.form).cumsum())

    @cached_property
    def stop(self) -> np.ndarray:
        """Whether each word is a stop word. None is in "WHO", "vitamin A" or "out-group"."""
        capitals = self.per_word(word.isupper() for word in self.spellings)
        long = self.per_word(len(word) > 1 for word in self.spellings)
        named = capitals & (long | (self.gap == Gap.SPACE))
        joined = (self.gap == Gap.HYPHEN) | (np.roll(self.gap, -1) == Gap.HYPHEN)
        return self.among(self.language.stop_words or self._commonest()) & ~named & ~joined

    def _commonest(self) -> list[str]:
        """Short, frequent words, which stand in for a list of stop words."""
        counts = np.bincount(self.spelling)
        frequent = np.flatnonzero(counts > max(10, len(self) / 250))
        return [self.spellings[word].lower() for word in frequent if len(self.spellings[word]) <= 3]

    @cached_property
    def heading(self) -> np.ndarray:
        """Whether each word is in a heading, or in a line of plain text that looks like one."""
        looks = [
            p.kind == "heading"
            or (p.kind == "paragraph" and len(p.text) < 80 and p.text[-1:].isalnum())
            for p in self.passages
        ]
        return np.array(looks, bool)[self.passage]

    @cached_property
    def study_aid(self) -> np.ndarray:
        """Whether each section is a glossary or a set of questions or exercises."""
        return np.array([is_study_aid(section.title) for section in self.sections], bool)

    @cached_property
    def recurring(self) -> np.ndarray:
        """Whether each section is one that every chapter has, such as "Summary" or "Questions"."""
        titles = Counter(section.title for section in self.sections if section.title)
        repeated = np.array([titles[section.title] >= 3 for section in self.sections], bool)
        return repeated & (2 * repeated.sum() <= len(repeated))


def number_distinct(values: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct values, and each value's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, values), np.int32)
    return list(places), numbers


def _prose(section: Section) -> Iterator[Passage]:
    in_glossary = False
    for passage in section.passages:
        if passage.kind == "heading":
            in_glossary = is_glossary(passage.text)
        elif passage.kind not in ("list", "table"):
            in_glossary = False
        listed = in_glossary or passage.html.startswith('<dl class="glossary">')
        if not listed and passage.kind not in ("code", "formula"):
            yield passage


def _unshouted(text: str) -> str:
    """A line in capitals is no row of acronyms."""
    shouted = text.isupper() and " " in text and len(text.lower()) == len(text)
    return text.lower() if shouted else text


def _gap(text: str) -> Gap:
    return next((gap for gap, sign in _GAP_SIGNS if sign.search(text)), Gap.OTHER)
