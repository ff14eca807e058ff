"""The concepts that a question needs but does not name: those of the passage that answers it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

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
        for taught in concepts:
            for run in taught.runs:
                self._mentions[int(corpus.passage[run.first])][taught] += 1

    def concepts_for(self, question: Question, section: int | None) -> list[Taught]:
        """Every concept that the question might need, the likeliest first."""
        passage = self._answering(question, section)
        section = int(self._sections[passage]) if passage is not None else section or 0
        merit: dict[Taught, float] = defaultdict(float)
        for distance in range(_NEIGHBOURS + 1) if passage is not None else ():
            near = (passage or 0) - distance
            if near >= 0 and self._sections[near] == section:
                for taught, count in self._mentions[near].items():
                    merit[taught] += self._telling(taught, near, count) / (1 + distance) ** 2
        own = [taught for taught in self._concepts if taught.section == section]
        others = list(merit) or sorted(
            self._concepts, key=lambda t: (-t.counts[section], abs(t.section - section))
        )
        ranked = sorted(own, key=lambda t: (-merit[t], -t.entry.confidence, -t.counts[section]))
        return [*ranked, *sorted(others, key=lambda t: -merit[t])]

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
