"""The concepts that a question needs but does not name: those of the passage that answers it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from textbook.concepts.corpus import Corpus
from textbook.concepts.keys import SIGNED_WORD, fold
from textbook.concepts.teaching import Taught
from textbook.formats.data import Question
from textbook.search.weighting import Matrix, bm25

_NEIGHBOURS = 3  # passages to look back over, for the concept under discussion


class Passages:
    """A book's passages, searchable, each with the concepts that it mentions."""

    def __init__(self, corpus: Corpus, concepts: Sequence[Taught]) -> None:
        self._corpus, self._concepts = corpus, concepts
        words = ~corpus.stop & ~corpus.heading
        cells = (np.ones(words.sum(), np.float32), (corpus.passage[words], corpus.form[words]))
        self._index = bm25(Matrix(cells, shape=(len(corpus.passages), len(corpus.forms))))
        self._sections = np.array(corpus.passage_sections, int)
        self._mentions: dict[int, Counter[Taught]] = defaultdict(Counter)
        self._taught_in: dict[int, list[Taught]] = defaultdict(list)
        for taught in concepts:
            self._taught_in[taught.section].append(taught)
            for run in taught.runs:
                self._mentions[int(corpus.passage[run.first])][taught] += 1

    def concepts_for(self, question: Question, section: int | None) -> Iterator[Taught]:
        """Every concept, those that the question most likely needs first. Some come twice."""
        passage = self._answering(question, section)
        section = int(self._sections[passage]) if passage is not None else section or 0
        merit: dict[Taught, float] = defaultdict(float)
        for distance in range(_NEIGHBOURS + 1) if passage is not None else ():
            back = (passage or 0) - distance
            if back >= 0 and self._sections[back] == section:
                for taught, count in self._mentions[back].items():
                    merit[taught] += self._telling(taught, back, count) / (1 + distance) ** 2
        near = list(merit)
        own = self._taught_in[section]
        yield from sorted(own, key=lambda t: (-merit[t], -t.entry.confidence, -t.counts[section]))
        yield from sorted(near, key=lambda t: -merit[t]) or sorted(
            self._concepts, key=lambda t: (-t.counts[section], abs(t.section - section))
        )
        yield from self._concepts

    def _answering(self, question: Question, section: int | None) -> int | None:
        corpus = self._corpus
        text = " ".join([question.text, *question.right_answers])
        forms = {
            corpus.form_numbers.get(fold(word, corpus.language), -1)
            for word in SIGNED_WORD.findall(text)
        }
        scores = self._index[sorted(forms - {-1})].sum(axis=0)
        if section is not None:
            scores *= self._sections == section
        return int(scores.argmax()) if scores.any() else None

    def _telling(self, taught: Taught, passage: int, count: int) -> float:
        defined = (
            taught.defining is not None and self._corpus.passage[taught.defining.first] == passage
        )
        return (count**0.5 + defined) * taught.entry.confidence**0.5 / len(taught.runs) ** 0.25
