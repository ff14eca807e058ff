"""The ways in which a question can match a section. The learned weights add them up.

A signal is a matrix with a row for each question and a column for each section.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from textbook.formats.data import Question
from textbook.language import Language
from textbook.search.index import Index
from textbook.search.terms import Runs
from textbook.search.weighting import (
    Matrix,
    binary,
    bm25,
    idf,
    latent_axes,
    rarity,
    scores,
    tfidf,
    unit_rows,
    weighted,
)

Signal = tuple[str, np.ndarray]
READABLE = {"paragraph": 1.0, "note": 0.9, "list": 0.8, "heading": 0.1}  # as a place to be sent


@dataclass(frozen=True, slots=True)
class Query:
    """A question's words, as stems."""

    stem: list[str]
    right: list[str]
    wrong: list[str]
    wording: list[str]  # the stem with its answer filled in, stop words included

    @classmethod
    def of(cls, question: Question, language: Language) -> "Query":
        telling = question.kind not in ("truefalse", "numeric")
        right = " ".join(question.right_answers if telling else [])
        before, *after = re.split("_{2,}", question.text, maxsplit=1)
        wording = [*map(language.stem, language.words(" ".join([before, right, *after])))]
        wrong = " ".join(question.distractors)
        return cls(
            language.stems(question.text), language.stems(right), language.stems(wrong), wording
        )

    @property
    def form(self) -> str:
        """Which weights apply."""
        return "with answer" if self.right or self.wrong else "stem only"


class Matcher:
    """Matches questions with the text of an index that has at least one section."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.passage_counts = index.by_passage(index.words.counts)
        self._section_counts = sections = index.by_section(self.passage_counts)
        self._rarity = rarity(self.passage_counts)
        self._sections = bm25(sections)
        self._passages = bm25(self.passage_counts, k1=1.2, b=0.5)
        self._sentences = bm25(index.words.counts, k1=0.5, b=0.3)
        self._section_rarity = rarity(sections)
        self._section_idf, self._passage_idf = idf(sections), idf(self.passage_counts)
        self._vectors = tfidf(sections.log1p(), sections).T.tocsr()
        self._titles = tfidf(index.titles, sections).T.tocsr()
        self._present = binary(sections).T.tocsr()
        self._shares = sections.multiply(1 / (sections.sum(axis=0) + 2)[None, :]).T.tocsr()
        self._readable = np.array([READABLE.get(p.kind, 0.7) for p in index.passages], np.float32)

    def parts(self, queries: Sequence[Query]) -> dict[str, Matrix]:
        """Which words are in each part of each question."""
        stem = binary(self.index.words.queries(query.stem for query in queries))
        right = binary(self.index.words.queries(query.right for query in queries))
        wrong = binary(self.index.words.queries(query.wrong for query in queries))
        fact, every = binary(stem + right), binary(stem + right + wrong)
        return {"stem": stem, "right": right, "wrong": wrong, "fact": fact, "all": every}

    def similarity(self, queries: Sequence[Query]) -> np.ndarray:
        """Plain BM25 of each section, for the stem and all options."""
        return scores(self.parts(queries)["all"], self._sections)

    def passages(self, queries: Sequence[Query]) -> tuple[np.ndarray, np.ndarray]:
        """How well each passage, and each sentence, states what each question asks."""
        parts = self.parts(queries)
        asked = parts["fact"] + parts["right"] / 2
        sentences = scores(asked, self._sentences)
        passages = scores(asked, self._passages) + self.index.best_sentence(sentences)
        passages += self._verbatim(queries, 2)[0] / 4
        return passages * self._readable, sentences

    def signals(self, queries: Sequence[Query], form: str) -> Iterator[Signal]:
        """Every signal for some questions of one form, also as a share of the best section's."""
        for name, signal in chain(self._matches(queries, form), self.shapes(len(queries))):
            yield name, signal
            yield f"{name}, relative", signal / (np.abs(signal).max(axis=1, keepdims=True) + 1e-3)

    def _matches(self, queries: Sequence[Query], form: str) -> Iterator[Signal]:
        parts, best = self.parts(queries), self.index.best_passage
        keyed = form == "with answer"
        for name in parts if keyed else ["all"]:
            yield from self.words(name, parts[name])
        if keyed:
            together = np.sqrt(self._share(parts["stem"]) * self._share(parts["right"]))
            yield "stem and right in one passage", best(together)
        for length in (2, 3):
            matched, mass = self._verbatim(queries, length)
            yield f"{length} words in a row", best(matched) / np.sqrt(mass)
        yield from self._context(parts["all"])

    def words(self, name: str, part: Matrix) -> Iterator[Signal]:
        index, scale = self.index, np.sqrt(self._mass(part))
        yield f"{name} in section", scores(part, self._sections) / scale
        yield f"{name} in passage", index.best_passage(scores(part, self._passages)) / scale
        sentences = index.best_sentence_of_section(scores(part, self._sentences))
        yield f"{name} in sentence", sentences / scale
        vector = unit_rows(weighted(part, self._section_idf))
        yield f"{name} cosine", scores(vector, self._vectors)
        yield f"{name} in title", scores(vector, self._titles)
        telling = weighted(part, self._section_rarity)
        covered = scores(telling, self._present)
        yield f"{name} coverage", covered / (telling.sum(axis=1)[:, None] + 1)

    def _context(self, part: Matrix) -> Iterator[Signal]:
        axes, passages, sections = self._latent
        topic = _unit(unit_rows(weighted(part, self._passage_idf)) @ axes)
        yield "topic of passage", self.index.best_passage(topic @ passages.T)
        yield "topic of section", topic @ sections.T
        match = self.index.total(np.square(np.square(self._share(part)))) ** 0.25
        row = np.pad(match * np.sqrt(self._mass(part)), ((0, 0), (2, 2)), mode="reflect")
        yield "neighbours", row[:, :-4] + row[:, 1:-3] + row[:, 3:-1] + row[:, 4:]

    def shapes(self, questions: int) -> Iterator[Signal]:
        """What makes a section likely whatever is asked. A stock title marks an introduction."""
        for name, row in self._shapes.items():
            yield name, np.tile(row, (questions, 1))

    def ownership(self, part: Matrix) -> np.ndarray:
        """The largest share that each section has of all the uses of any one of these words."""
        shares = self._shares[part.indices].toarray()
        return np.stack([shares[a:b].max(axis=0, initial=0) for a, b in pairwise(part.indptr)])

    def _mass(self, part: Matrix) -> np.ndarray:
        """What a full match would score, so that long and short questions can be compared."""
        return (part @ self._rarity)[:, None] + 5

    def _share(self, part: Matrix) -> np.ndarray:
        return scores(part, self._passages) / self._mass(part)

    def _verbatim(self, queries: Sequence[Query], length: int) -> tuple[np.ndarray, np.ndarray]:
        """Each passage's BM25 for runs of words, and what a full match would score."""
        runs, weights, rare = self._runs[length]
        asked = binary(runs.queries([query.wording for query in queries]))
        return scores(asked, weights), (asked @ rare)[:, None] + 10

    @cached_property
    def _shapes(self) -> dict[str, np.ndarray]:
        length = np.log1p(self._section_counts.sum(axis=1))
        titles = Counter(section.title for section in self.index.sections)
        stock = [titles[section.title] > 2 for section in self.index.sections]
        return {
            "length": length,
            "shortness": np.maximum(np.median(length) - length, 0),
            "stock title": np.array(stock, np.float32),
        }

    @cached_property
    def _runs(self) -> dict[int, tuple[Runs, Matrix, np.ndarray]]:
        found = {}
        for length in (2, 3):
            runs = Runs(self.index.wordings, length)
            counts = self.index.by_passage(runs.counts)
            found[length] = runs, bm25(counts, k1=0.5, b=0.3), rarity(counts)
        return found

    @cached_property
    def _latent(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = tfidf(self.passage_counts.log1p(), self.passage_counts)
        axes = latent_axes(rows, 128)
        return axes, _unit(rows @ axes), _unit(self.index.by_section(rows) @ axes)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
