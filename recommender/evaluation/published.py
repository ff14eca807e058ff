"""The methods of Thaker, Zhang, He and Brusilovsky (EDM 2020): text, concept, knowledge, blend."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
import Stemmer

from learners.tracing import pfa
from learners.tracing.data import Response
from recommender.evaluation.runs import Ranker, Ranking, best
from recommender.evaluation.sources import Phrases
from recommender.evaluation.study import Study
from textbook.formats.data import Question
from textbook.language import language
from textbook.search.terms import Vocabulary
from textbook.search.weighting import Matrix, binary, tfidf, unit_rows

BLEND = 0.6  # the share of a blend's score that comes from concepts
FOLDS = 5


def wording(question: Question) -> list[str]:
    """The stem and all options."""
    options = (text for option in question.options for text in (option.text, option.partner))
    return [question.text, *filter(None, options)]


def full_text(question: Question) -> str:
    return " ".join(wording(question))


class Text(Ranker):
    """The cosine of TF-IDF vectors over Porter stems. Questions count as documents too."""

    def scores(self, question: Question) -> np.ndarray:
        return self._sections[question.key]

    def rank(self, question: Question, student: str | None) -> Ranking:
        return best(self.study.sections, self.scores(question))

    def rank_passages(self, question: Question, student: str | None) -> Ranking:
        asked, passages = self._passages
        return best(self.study.paragraphs, (asked[question.key] @ passages).toarray()[0])

    @cached_property
    def _sections(self) -> dict[str, np.ndarray]:
        asked, sections = self._vectors([s.text for s in self.study.matcher.index.sections])
        return {key: (vector @ sections).toarray()[0] for key, vector in asked.items()}

    @cached_property
    def _passages(self) -> tuple[dict[str, Matrix], Matrix]:
        return self._vectors([passage.text for passage in self.study.matcher.index.passages])

    def _vectors(self, texts: Sequence[str]) -> tuple[dict[str, Matrix], Matrix]:
        """A row for each question, and a column for each text."""
        tongue, questions = language(self.study.book.language), self.study.questions
        stem = Stemmer.Stemmer("porter").stemWord if tongue.code == "en" else tongue.stem
        documents = [*texts, *map(full_text, questions.values())]
        counts = Vocabulary(map(stem, re.findall(r"\w\w+", d.lower())) for d in documents).counts
        vectors = tfidf(counts, counts)
        asked = {key: vectors[row : row + 1] for row, key in enumerate(questions, len(texts))}
        return asked, vectors[: len(texts)].T.tocsr()


class Concepts:
    """One source of concepts: the binary vectors of sections, and PFA over those of questions."""

    def __init__(self, study: Study, sections: Phrases, questions: Phrases) -> None:
        self.study = study
        self.of = {key: tuple(dict.fromkeys(questions.get(key, ()))) for key in study.questions}
        vocabulary = Vocabulary(sections.get(key, ()) for key in study.sections)
        vectors = unit_rows(binary(vocabulary.counts)).T.tocsr()
        asked = list(dict.fromkeys(chain.from_iterable(self.of.values())))
        rows = vocabulary.queries([concept] for concept in asked) @ vectors
        # For each concept, the sections that have it and its entries in their vectors.
        self._found = {
            concept: (rows.indices[start:end], rows.data[start:end].astype(float))
            for concept, (start, end) in zip(asked, pairwise(rows.indptr), strict=True)
        }
        self._models: dict[int, pfa.Model] = {}

    def cosines(self, question: str, entries: Sequence[float]) -> np.ndarray:
        """With each section, given an entry for each of the question's concepts."""
        products = np.zeros(len(self.study.sections))
        for concept, entry in zip(self.of[question], entries, strict=True):
            sections, values = self._found[concept]
            products[sections] += entry * values
        return products / (np.linalg.norm(entries) or 1)

    def model(self, student: str) -> pfa.Model:
        """PFA, fitted on other students only."""
        fold = _fold(student)
        if fold not in self._models:
            responses = self.study.experiment.responses.values()
            others = (r for r in responses if _fold(r.student) != fold and r.question in self.of)
            self._models[fold] = pfa.fit([replace(r, concepts=self.of[r.question]) for r in others])
        return self._models[fold]


class Concept(Ranker):
    """The cosine of binary concept vectors or, given `text`, its blend with that."""

    def __init__(self, concepts: Concepts, text: Text | None = None) -> None:
        super().__init__(concepts.study)
        self.concepts, self.text = concepts, text

    def entry(self, student: str | None, concept: str) -> float:
        return 1.0

    def rank(self, question: Question, student: str | None) -> Ranking:
        entries = [self.entry(student, concept) for concept in self.concepts.of[question.key]]
        scores = self.concepts.cosines(question.key, entries)
        if self.text:
            scores = BLEND * scores + (1 - BLEND) * self.text.scores(question)
        return best(self.study.sections, scores)


class Knowledge(Concept):
    """The same, with each of the question's entries the student's predicted failure on it."""

    def __init__(self, concepts: Concepts, text: Text | None = None) -> None:
        super().__init__(concepts, text)
        self.counts: dict[tuple[str, str], pfa.Counts] = defaultdict(pfa.Counts)

    def observe(self, response: Response) -> None:
        for concept in self.concepts.of[response.question]:
            key = response.student, concept
            self.counts[key] = self.counts[key].after(response.score)

    def entry(self, student: str | None, concept: str) -> float:
        if student is None:
            return 1.0
        success = self.concepts.model(student).success(concept, *self.counts[student, concept])
        return 1.0 if success is None else 1 - success


def _fold(student: str) -> int:
    return crc32(student.encode()) % FOLDS
