"""A book's text, searchable by section, by passage and by sentence."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textbook.formats.data import Book, Passage, Section
from textbook.formats.outline.titles import is_study_aid
from textbook.language import Language, language
from textbook.search.terms import Vocabulary
from textbook.search.weighting import Matrix


class Index:
    """The body sections of some books, without study aids and what has no word in it."""

    def __init__(self, books: Sequence[Book]) -> None:
        self.sections: list[Section] = []
        self.passages: list[Passage] = []
        self.sentences: list[str] = []
        self.stems: list[list[str]] = []  # of each sentence
        self.wordings: list[list[str]] = []  # the same, stop words included
        self._first_passages = [0]
        self._first_sentences = [0]
        titles = []
        for book in books:
            tongue = language(book.language)
            teaching = [section for section in book.body if not is_study_aid(section.title)]
            for section in teaching or book.body:
                if added := self._add(section, tongue):
                    self.stems += added
                    titles.append(tongue.stems(section.title))
        self.words = Vocabulary(self.stems)
        self.titles = self.words.queries(titles)
        self.rows = {section.key: row for row, section in enumerate(self.sections)}
        # Each section's first passage and first sentence, and then the number of them all.
        self.passage_starts = np.array(self._first_passages)
        self.sentence_starts = np.take(self._first_sentences, self._first_passages)

    def _add(self, section: Section, tongue: Language) -> list[list[str]]:
        """Gives each of its sentences' stems, without stop words."""
        telling, stop = [], tongue.stop_words
        for passage in section.passages:
            if sentences := tongue.sentences(passage.text):
                self.passages.append(passage)
                self.sentences += sentences
                for words in map(tongue.words, sentences):
                    self.wordings.append(stems := [*map(tongue.stem, words)])
                    telling.append([s for s, w in zip(stems, words, strict=True) if w not in stop])
                self._first_sentences.append(len(self.sentences))
        if telling:
            self.sections.append(section)
            self._first_passages.append(len(self.passages))
        return telling

    def passages_of(self, section: int) -> slice:
        return slice(*self._first_passages[section : section + 2])

    def sentences_of(self, passage: int) -> slice:
        return slice(*self._first_sentences[passage : passage + 2])

    def best_sentences(self, section: int, scores: np.ndarray) -> np.ndarray:
        """From a score for each of a section's sentences to the highest in each passage."""
        firsts = self._first_sentences[self.passages_of(section)]
        return np.maximum.reduceat(scores, np.subtract(firsts, firsts[0]))

    def by_surroundings(self, by_section: Matrix, reach: int) -> Matrix:
        """Each section's counts together with those of `reach` sections on either side."""
        size = len(self.sections)
        offsets = [offset for offset in range(-reach, reach + 1) if abs(offset) < size]
        band = sparse.diags_array(
            [1] * len(offsets), offsets=offsets, shape=(size, size), dtype=np.float32
        )
        return band.tocsr() @ by_section

    def by_passage(self, by_sentence: Matrix) -> Matrix:
        return _groups(self._first_sentences) @ by_sentence

    def by_section(self, by_passage: Matrix) -> Matrix:
        return _groups(self._first_passages) @ by_passage


def _groups(starts: list[int]) -> Matrix:
    members = starts[-1]
    layout = (
        np.ones(members, np.float32),
        np.arange(members, dtype=np.int32),
        np.array(starts, np.int32),
    )
    return Matrix(layout, shape=(len(starts) - 1, members))
