"""Learns the signals' weights from books whose authors put each question in a section."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from recommender.ranking.relevance import batches, by_form, crowding, softmax
from recommender.ranking.signals import Matcher, Query
from recommender.ranking.weights import HeldOut, Model, Weights, fingerprint
from textbook.errors import Refusal
from textbook.formats.data import Book
from textbook.language import language
from textbook.progress import Progress, silent
from textbook.search.index import Index

PENALTY = 0.2  # strong, since many signals say nearly the same
RIVALS = 30  # the best-matching sections, which the signals must learn to tell apart


@dataclass(frozen=True, slots=True)
class Examples:
    """One book's questions of one form."""

    names: list[str]
    signals: np.ndarray  # questions by sections by signals
    gold: np.ndarray  # each question's section

    def among_rivals(self) -> "Examples":
        plain = [self.names.index(f"all in {size}") for size in ("section", "passage")]
        match = self.signals[:, :, plain].sum(axis=2)
        match[np.arange(len(match)), self.gold] = np.inf
        rivals = np.argsort(-match, axis=1, kind="stable")[:, :RIVALS, None]
        signals = np.take_along_axis(self.signals, rivals, axis=1).astype(float)
        return Examples(self.names, signals, np.zeros_like(self.gold))


def train(books: Sequence[Book], progress: Progress = silent) -> Model:
    """Weights from all the books and, for honest scoring, from all but each one."""
    if len(books) < 2:
        raise Refusal("Give at least two books, so that each can be scored without training on it.")
    examples = []
    for done, book in enumerate(books):
        progress("Matching questions", done / len(books))
        examples.append(_examples(book))
    held_out = []
    for out, book in enumerate(books):
        progress("Fitting weights", out / len(books))
        others = examples[:out] + examples[out + 1 :]
        held_out.append(HeldOut(book.title, fingerprint(book), _fit(others)))
    return Model(_fit(examples), held_out)


def _examples(book: Book) -> dict[str, Examples]:
    """A question with an answer also serves, without it, as an example of a bare stem."""
    index = Index([book])
    placed = [question for question in book.questions if question.section in index.rows]
    placed = [question for question in placed if question.distractors and question.right_answers]
    if not placed:
        raise Refusal(f"{book.title} has no choice question with both a section and an answer.")
    placed += [replace(question, options=()) for question in placed]
    matcher = Matcher(index)
    queries = [Query.of(question, language(book.language)) for question in placed]
    gold = np.array([index.rows[question.section or ""] for question in placed])
    examples = {}
    for form, rows in by_form(queries).items():
        found = [dict(matcher.signals([queries[row] for row in batch])) for batch in batches(rows)]
        signals = np.concatenate([np.dstack(list(each.values())) for each in found])
        examples[form] = Examples(list(found[0]), signals, gold[rows])
    return examples


def _fit(books: Sequence[dict[str, Examples]]) -> Weights:
    forms = defaultdict(list)
    for book in books:
        for form, examples in book.items():
            forms[form].append(examples)
    return {form: _fit_form(examples) for form, examples in forms.items()}


def _fit_form(books: Sequence[Examples]) -> dict[str, float]:
    """First the signals; then, with no penalty, the two weights that calibrate their sum."""
    weights = _fit_softmax([book.among_rivals() for book in books], PENALTY)
    sums = []
    for book in books:
        scores = book.signals @ weights
        signals = np.dstack([scores, crowding(softmax(scores))])
        sums.append(Examples(["sharpness", "crowding"], signals, book.gold))
    names, values = books[0].names + sums[0].names, [*weights, *_fit_softmax(sums, 1e-4)]
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}


def _fit_softmax(books: Sequence[Examples], penalty: float) -> np.ndarray:
    scale = np.concatenate([book.signals.std(axis=1) for book in books]).mean(axis=0) + 1e-6
    questions = sum(len(book.gold) for book in books)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.0, np.zeros_like(scaled)
        for book in books:
            signals = book.signals.reshape(-1, len(scaled))
            chances = softmax((signals @ (scaled / scale)).reshape(len(book.gold), -1))
            gold = np.arange(len(book.gold)), book.gold
            total -= np.log(chances[gold] + 1e-300).sum()
            chances[gold] -= 1
            slope += chances.ravel() @ signals / scale
        return (
            total / questions + penalty * scaled @ scaled / 2,
            slope / questions + penalty * scaled,
        )

    return minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x / scale
