"""Which concepts a question's parts name: exactly, by near spelling, or by meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from textbook.concepts.corpus import Corpus
from textbook.concepts.embeddings import embed
from textbook.concepts.keys import SIGNED_WORD, fold
from textbook.concepts.mentions import find_runs
from textbook.concepts.vocabulary import Entry, Vocabulary
from textbook.formats.data import Passage, Question, Section

_LONGEST_NAME = 5  # words; a longer option is a statement
_NEAR_SPELLING = 0.85
_NEAR_MEANING = 0.8


@dataclass(frozen=True, slots=True)
class Named:
    stem: list[Entry]
    options: list[list[Entry]]


def name_concepts(
    questions: Sequence[Question], vocabulary: Vocabulary, known: set[Entry], by_meaning: bool
) -> list[Named]:
    """Only the `known` entries count."""
    texts = [text for question in questions for text in (question.text, *_options(question))]
    exact = iter(_exact(texts, vocabulary, known))
    matcher = _Matcher(vocabulary, known, by_meaning)
    language, named = vocabulary.corpus.language, []
    for question in questions:
        stem, options = next(exact), []
        words = {fold(word, language) for word in SIGNED_WORD.findall(question.text)}
        for option in _options(question):
            found = next(exact)
            if not any(vocabulary.find(vocabulary.key(option)) is entry for entry in found):
                found = matcher.completed(option, words) or found or matcher.near(option)
            options.append(found)
        named.append(Named(stem, options))
    return named


def _options(question: Question) -> list[str]:
    if question.kind in ("truefalse", "numeric"):
        return [""] * len(question.options)
    return [f"{option.text}\n{option.partner}".strip() for option in question.options]


def _exact(texts: Sequence[str], vocabulary: Vocabulary, known: set[Entry]) -> list[list[Entry]]:
    passages = [Passage("", "paragraph", "", text) for text in texts]
    corpus = Corpus([Section("", "", passages)], vocabulary.corpus.language)
    found: list[dict[Entry, None]] = [{} for _ in texts]
    for run in find_runs(corpus, vocabulary):
        if run.whole and run.entry in known:
            found[corpus.passage[run.first]][run.entry] = None
    return [list(entries) for entries in found]


class _Matcher:
    """For options that are, or are part of, a concept's name."""

    def __init__(self, vocabulary: Vocabulary, known: set[Entry], by_meaning: bool) -> None:
        self._vocabulary = vocabulary
        self._entries = {key: entry for key, entry in vocabulary.by_key.items() if entry in known}
        self._keys = list(self._entries)
        self._by_word: dict[str, list[str]] = {}
        for key in self._keys:
            for word in dict.fromkeys(key.split()):
                self._by_word.setdefault(word, []).append(key)
        self._vectors = embed(self._keys) if by_meaning and known else None

    def completed(self, option: str, stem: set[str]) -> list[Entry]:
        """The concept that the option and the stem name together: "episodic" and "____ memory"."""
        words = self._words(option)
        if not words:
            return []
        around = {*words, *stem}
        fitting = [
            key
            for key in self._by_word.get(words[0], ())
            if set(words) <= set(key.split()) <= around
        ]
        return [self._entries[max(fitting, key=len)]] if fitting else []

    def near(self, option: str) -> list[Entry]:
        words = self._words(option)
        if not words:
            return []
        # A word that the book uses is no misspelling: "efferent" must not become "afferent".
        if not all(word in self._vocabulary.corpus.form_numbers for word in words):
            scorer = OSA.normalized_similarity
            if match := process.extractOne(
                " ".join(words), self._keys, scorer=scorer, score_cutoff=_NEAR_SPELLING
            ):
                return [self._entries[match[0]]]
        if self._vectors is not None:
            closeness = self._vectors @ embed([option])[0]
            if closeness.max() >= _NEAR_MEANING:
                return [self._entries[self._keys[np.argmax(closeness)]]]
        return []

    def _words(self, option: str) -> list[str]:
        """The words of an option that is short enough to be a name, without stop words."""
        stop_words = self._vocabulary.corpus.language.stop_words
        words = self._vocabulary.key(option).split()
        return [w for w in words if w not in stop_words] if len(words) <= _LONGEST_NAME else []
