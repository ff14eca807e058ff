"""The ways in which a question can match a section. The learned weights add them up.

A signal is a matrix with a row for each question and a column for each section.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textbook.formats.data import Question
from textbook.language import Language
from textbook.search import weighting
from textbook.search.index import Index, pairs
from textbook.search.weighting import Matrix, Vocabulary, binary, bm25, rarity, tfidf

Signal = tuple[str, np.ndarray]
BATCH = 256  # questions matched at once; each takes a score for every sentence
READABLE = {"paragraph": 1.0, "note": 0.9, "list": 0.8, "heading": 0.1}  # as a place to be sent


@dataclass(frozen=True, slots=True)
class Query:
    """A question's words, as stems."""

    stem: list[str]
    right: list[list[str]]
    wrong: list[list[str]]

    @classmethod
    def of(cls, question: Question, language: Language) -> "Query":
        telling = question.kind not in ("truefalse", "numeric")
        right = map(language.stems, question.right_answers if telling else [])
        wrong = map(language.stems, question.distractors)
        return cls(language.stems(question.text), list(right), list(wrong))

    @property
    def form(self) -> str:
        """Which weights apply."""
        return "with answer" if self.right else "stem only"


class Terms:
    """One kind of term, words or pairs of words, weighted at each size of text."""

    def __init__(
        self, index: Index, vocabulary: Vocabulary, split: Callable[[list[str]], list[str]]
    ) -> None:
        self.vocabulary, self.split = vocabulary, split
        self.passages = index.by_passage(vocabulary.counts)
        self.sections = index.by_section(self.passages)
        self.rarity = rarity(self.passages)
        self.section_bm25 = bm25(self.sections)
        self.passage_bm25 = bm25(self.passages, k1=1.2, b=0.5)
        self.sentence_bm25 = bm25(vocabulary.counts, k1=0.5, b=0.3)
        self.section_tfidf = tfidf(self.sections.log1p(), self.sections).T.tocsr()

    def parts(self, queries: Sequence[Query]) -> dict[str, Matrix]:
        """Which terms are in each part of each question."""
        stem = self._present([[query.stem] for query in queries])
        right = self._present([query.right for query in queries])
        wrong = self._present([query.wrong for query in queries])
        fact = binary(stem + right)
        every = binary(fact + wrong)
        return {"stem": stem, "right": right, "wrong": wrong, "fact": fact, "all": every}

    def _present(self, rows: Sequence[list[list[str]]]) -> Matrix:
        terms = ([term for text in row for term in self.split(text)] for row in rows)
        return binary(self.vocabulary.queries(terms))

    def mass(self, part: Matrix) -> np.ndarray:
        """How much a full match would score, so that long and short questions can be compared."""
        return (part @ self.rarity)[:, None] + 5


class Matcher:
    """Matches questions with the text of an index that has at least one section."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.words = Terms(index, index.words, list)
        self.pairs = Terms(index, index.pairs, pairs)
        self._readable = np.array([READABLE.get(p.kind, 0.7) for p in index.passages], np.float32)

    def signals(self, queries: Sequence[Query]) -> Iterator[Signal]:
        """Every signal for some questions of one form."""
        keyed = queries[0].form == "with answer"
        words, word_pairs = self.words.parts(queries), self.pairs.parts(queries)
        for name in words if keyed else ["all"]:
            yield from self._matches(f"{name}: words", self.words, words[name])
            yield from self._matches(f"{name}: pairs", self.pairs, word_pairs[name])
            yield from self._outline(name, words[name])
        if keyed:
            stem, right = (self._share(words[name]) for name in ("stem", "right"))
            yield "stem and answer in one passage", self.index.best_passage(np.sqrt(stem * right))
        yield from self._context(words["all"])

    def similarity(self, queries: Sequence[Query]) -> np.ndarray:
        """Plain BM25 of each section, for the stem and all options."""
        return (self.words.parts(queries)["all"] @ self.words.section_bm25).toarray()

    def passages(self, queries: Sequence[Query]) -> tuple[np.ndarray, np.ndarray]:
        """How well each passage, and each sentence, states what each question asks."""
        words, word_pairs = self.words.parts(queries), self.pairs.parts(queries)["fact"]
        asked = words["fact"] + words["right"] / 2
        sentences = asked @ self.words.sentence_bm25 + word_pairs @ self.pairs.sentence_bm25 / 4
        sentences = sentences.toarray()
        passages = (asked @ self.words.passage_bm25).toarray()
        return (passages + self.index.best_sentence(sentences)) * self._readable, sentences

    def _matches(self, name: str, terms: Terms, part: Matrix) -> Iterator[Signal]:
        best, scale = self.index.best_passage, np.sqrt(terms.mass(part))
        sentences = self.index.best_sentence((part @ terms.sentence_bm25).toarray())
        yield f"{name} in section", (part @ terms.section_bm25).toarray() / scale
        yield f"{name} in passage", best((part @ terms.passage_bm25).toarray()) / scale
        yield f"{name} in sentence", best(sentences) / scale
        yield f"{name} cosine", (tfidf(part, terms.sections) @ terms.section_tfidf).toarray()

    def _outline(self, name: str, part: Matrix) -> Iterator[Signal]:
        sections = self.words.sections
        titles = tfidf(part, sections) @ tfidf(self.index.titles, sections).T
        yield f"{name}: title", titles.toarray()
        telling = part.multiply(rarity(sections)[None, :]).tocsr()
        covered = (telling @ binary(sections).T).toarray()
        yield f"{name}: coverage", covered / (telling.sum(axis=1)[:, None] + 1)

    def _share(self, part: Matrix) -> np.ndarray:
        return (part @ self.words.passage_bm25).toarray() / self.words.mass(part)

    def _context(self, part: Matrix) -> Iterator[Signal]:
        axes, passages, sections = self._latent
        topic = _unit(tfidf(part, self.words.passages) @ axes)
        yield "topic of passage", self.index.best_passage(topic @ passages.T)
        yield "topic of section", topic @ sections.T
        match = self.index.total(self._share(part) ** 4) ** 0.25 * np.sqrt(self.words.mass(part))
        row = np.pad(match, ((0, 0), (2, 2)), mode="reflect")
        yield "neighbours", row[:, :-4] + row[:, 1:-3] + row[:, 3:-1] + row[:, 4:]
        length = np.log1p(self.words.sections.sum(axis=1)) + np.zeros_like(match)
        yield "length", length
        yield "shortness", np.maximum(np.median(length[0]) - length, 0)

    @cached_property
    def _latent(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = tfidf(self.words.passages.log1p(), self.words.passages)
        axes = weighting.latent_axes(rows, 128)
        return axes, _unit(rows @ axes), _unit(self.index.by_section(rows) @ axes)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
