"""Where a vocabulary's concepts stand in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from textbook.concepts.corpus import Corpus, Gap
from textbook.concepts.vocabulary import Entry, Vocabulary

_PUNCTUATED = re.compile(r"[^\w\s'’+#-]")


class Run(NamedTuple):
    """A concept at `length` words from word `first`."""

    entry: Entry
    first: int
    length: int
    whole: bool  # not a piece of a longer concept, nor of a hyphenated word


def find_runs(corpus: Corpus, vocabulary: Vocabulary) -> list[Run]:
    """In reading order. Where concepts overlap, the leftmost and then longest is the whole one."""
    hyphen = np.append(corpus.gap == Gap.HYPHEN, False).tolist()
    runs, free = [], 0
    for first, matches in _matches(corpus, vocabulary):
        for length, entry in reversed(matches):
            if vocabulary.by_spelling:
                entry = vocabulary.by_spelling.get(corpus.text(first, length), entry)
            whole = first >= free and not hyphen[first] and not hyphen[first + length]
            free = first + length if whole else free
            runs.append(Run(entry, first, length, whole))
    return runs


def _matches(
    corpus: Corpus, vocabulary: Vocabulary
) -> Iterator[tuple[int, list[tuple[int, Entry]]]]:
    """For each word that begins any concepts, their lengths and entries, shortest first."""
    beginnings = {key[:end] for key in vocabulary.by_letters for end in range(1, len(key) + 1)}
    punctuated = {
        entry
        for entry in vocabulary
        if any(map(_PUNCTUATED.search, [entry.name, *entry.spellings]))
    }
    forms = [corpus.forms[form] for form in corpus.form.tolist()]
    gaps, stop = [*corpus.gap.tolist(), Gap.PASSAGE], corpus.stop.tolist()
    joined, parted = int(Gap.HYPHEN), int(Gap.PASSAGE)
    begins = np.array([form in beginnings for form in corpus.forms], bool)[corpus.form]
    for first in np.flatnonzero(begins).tolist():
        matches, letters, end = [], forms[first], first + 1
        while letters in beginnings:
            if letters in vocabulary.by_letters:
                entry = vocabulary.by_key.get(" ".join(forms[first:end]))
                if entry is None and not any(stop[first:end]):  # "a typical" is not "atypical"
                    entry = vocabulary.by_letters[letters]
                if entry and (
                    entry in punctuated or max(gaps[first + 1 : end], default=0) <= joined
                ):
                    matches.append((end - first, entry))
            if gaps[end] == parted:
                break
            letters += forms[end]
            end += 1
        if matches:
            yield first, matches
