"""The ways in which a question can match a section. The learned weights add them up.

A signal is a matrix with a row for each question and a column for each section in its scope.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from textbook.formats.data import Question
from textbook.language import Language
from textbook.search.index import Index
from textbook.search.scope import Postings, Scope
from textbook.search.terms import Pairs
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
# As a place to be sent. A table's cells read badly as a quotation.
READABLE = {"paragraph": 1.0, "note": 0.9, "list": 0.8, "table": 0.28, "heading": 0.1}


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


class Fit(NamedTuple):
    """How well each passage of a section, and each sentence, states what a question asks."""

    passages: np.ndarray
    sentences: np.ndarray


class Matcher:
    """Matches questions with the text of an index that has at least one section."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.passage_counts = index.by_passage(index.words.counts)
        self._section_counts = sections = index.by_section(self.passage_counts)
        self._rarity = rarity(self.passage_counts)
        self._sections = bm25(sections)
        self._surroundings = bm25(index.by_surroundings(sections, 3), k1=6)
        self._passages = Postings(bm25(self.passage_counts, k1=1.2, b=0.5), index.passage_starts)
        self._sentences = Postings(bm25(index.words.counts, k1=0.5, b=0.3), index.sentence_starts)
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

    def fits(
        self, queries: Sequence[Query], sections: Sequence[Sequence[int]]
    ) -> list[dict[int, Fit]]:
        """For each question, the fit of each of its own few `sections`."""
        askers = np.repeat(np.arange(len(queries)), [*map(len, sections)])
        rows = np.fromiter(chain.from_iterable(sections), int)[:, None]
        parts, (pairs, verbatim, _) = self.parts(queries), self._verbatim
        asked = (parts["fact"] + parts["right"] / 2)[askers]
        wording = binary(pairs.queries([query.wording for query in queries]))[askers]
        passages = self._passages.scores(asked, rows) + verbatim.scores(wording, rows) / 4
        found: list[dict[int, Fit]] = [{} for _ in queries]
        for asker, row, whole, sentences in zip(
            askers.tolist(),
            rows.ravel().tolist(),
            self._passages.split(passages, rows),
            self._sentences.split(self._sentences.scores(asked, rows), rows),
            strict=True,
        ):
            best = self.index.best_sentences(row, sentences)
            readable = self._readable[self.index.passages_of(row)]
            found[asker][row] = Fit((whole + best) * readable, sentences)
        return found

    def signals(self, queries: Sequence[Query], form: str, scope: Scope) -> Iterator[Signal]:
        """Every signal for some questions of one form, also as a share of the best section's."""
        for name, signal in chain(self._matches(queries, form, scope), self.shapes(scope)):
            yield name, signal
            yield f"{name}, relative", signal / (np.abs(signal).max(axis=1, keepdims=True) + 1e-3)

    def _matches(self, queries: Sequence[Query], form: str, scope: Scope) -> Iterator[Signal]:
        parts = self.parts(queries)
        keyed = form == "with answer"
        for name in parts if keyed else ["all"]:
            yield from self.words(name, parts[name], scope)
        if keyed:
            stem, right = parts["stem"], parts["right"]
            both = self._passages.scores(stem, scope.sections)
            both *= self._passages.scores(right, scope.sections)
            best = self._passages.highest(both, scope.sections)
            yield (
                "stem and right in one passage",
                np.sqrt(best / self._mass(stem) / self._mass(right)),
            )
        yield from self._word_order(queries, scope)
        yield from self._context(parts["all"], scope)

    def words(self, name: str, part: Matrix, scope: Scope) -> Iterator[Signal]:
        scale = np.sqrt(self._mass(part))
        yield f"{name} in section", scope.scores(part, self._sections) / scale
        yield f"{name} in passage", scope.highest(part, self._passages) / scale
        yield f"{name} in sentence", scope.highest(part, self._sentences) / scale
        vector = unit_rows(weighted(part, self._section_idf))
        yield f"{name} cosine", scope.scores(vector, self._vectors)
        yield f"{name} in title", scope.scores(vector, self._titles)
        telling = weighted(part, self._section_rarity)
        covered = scope.scores(telling, self._present)
        yield f"{name} coverage", covered / (telling.sum(axis=1)[:, None] + 1)

    def _word_order(self, queries: Sequence[Query], scope: Scope) -> Iterator[Signal]:
        pairs, passages, rare = self._verbatim
        asked = binary(pairs.queries([query.wording for query in queries]))
        mass = (asked @ rare)[:, None] + 10
        yield "2 words in a row", scope.highest(asked, passages) / np.sqrt(mass)
        pairs, sections, rare = self._phrases
        asked = binary(pairs.queries([query.stem + query.right + query.wrong for query in queries]))
        yield "phrase cosine", scope.scores(unit_rows(weighted(asked, rare)), sections)

    def _context(self, part: Matrix, scope: Scope) -> Iterator[Signal]:
        axes, passages, sections = self._latent
        topic = _unit(unit_rows(weighted(part, self._passage_idf)) @ axes)
        yield "topic of passage", scope.nearest(topic, passages, self.index.passage_starts)
        yield "topic of section", np.einsum("qa,qsa->qs", topic, sections[scope.sections])
        yield "surroundings", scope.scores(part, self._surroundings) / np.sqrt(self._mass(part))

    def shapes(self, scope: Scope) -> Iterator[Signal]:
        """What makes a section likely whatever is asked. A stock title marks an introduction."""
        for name, row in self._shapes.items():
            yield name, row[scope.sections]

    def cosines(self, part: Matrix) -> np.ndarray:
        """With every section."""
        return scores(unit_rows(weighted(part, self._section_idf)), self._vectors)

    def ownership(self, part: Matrix, scope: Scope) -> np.ndarray:
        """The largest share that each section has of all the uses of any one of these words."""
        shares = self._shares[part.indices].toarray()
        spans = zip(pairwise(part.indptr), scope.sections, strict=True)
        return np.stack([shares[a:b, own].max(axis=0, initial=0) for (a, b), own in spans])

    def _mass(self, part: Matrix) -> np.ndarray:
        """What a full match would score, so that long and short questions can be compared."""
        return (part @ self._rarity)[:, None] + 5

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
    def _verbatim(self) -> tuple[Pairs, Postings, np.ndarray]:
        """Pairs of words as they are written, by passage."""
        pairs = Pairs(self.index.wordings)
        counts = self.index.by_passage(pairs.counts)
        postings = Postings(bm25(counts, k1=0.5, b=0.3), self.index.passage_starts)
        return pairs, postings, rarity(counts)

    @cached_property
    def _phrases(self) -> tuple[Pairs, Matrix, np.ndarray]:
        """Pairs of words with only stop words between them, by section."""
        pairs = Pairs(self.index.stems)
        counts = self.index.by_section(self.index.by_passage(pairs.counts))
        return pairs, tfidf(counts.log1p(), counts).T.tocsr(), idf(counts)

    @cached_property
    def _latent(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = tfidf(self.passage_counts.log1p(), self.passage_counts)
        axes = latent_axes(rows, 128)
        return axes, _unit(rows @ axes), _unit(self.index.by_section(rows) @ axes)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
