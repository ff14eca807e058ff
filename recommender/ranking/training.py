"""Learns the signals' weights from books whose authors put each question in a section."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from recommender.ranking.foundations import authors_foundations, find_suspects, foundation_signals
from recommender.ranking.relevance import RIVALS, crowding, softmax
from recommender.ranking.signals import Matcher, Query
from recommender.ranking.weights import HeldOut, Model, Weights, fingerprint
from textbook.errors import Refusal
from textbook.formats.data import Book
from textbook.language import language
from textbook.progress import Progress, silent
from textbook.search.index import Index
from textbook.search.scope import Scope

PENALTY = 0.3  # strong, since many signals say nearly the same
PAIRED = 160  # the earlier sections that a question is paired with: in most books, all of them


@dataclass(frozen=True, slots=True)
class Examples:
    """One book's questions of one form."""

    names: list[str]
    signals: np.ndarray  # questions by rivals by signals
    rivals: np.ndarray  # questions by rivals: which sections they are
    gold: np.ndarray  # which of its rivals is each question's section
    sections: int  # how many the book has


@dataclass(frozen=True, slots=True)
class Lessons:
    """All that one book has to teach."""

    forms: dict[str, Examples]
    names: list[str]
    pairs: np.ndarray  # the signals of each question with each earlier section
    builds_on: np.ndarray  # for each such pair


def train(books: Sequence[Book], progress: Progress = silent) -> Model:
    """Weights from all the books and, for honest scoring, from all but each one."""
    if len(books) < 2:
        raise Refusal("Give at least two books, so that each can be scored without training on it.")
    lessons = []
    for done, book in enumerate(books):
        progress("Matching questions", done / len(books))
        lessons.append(_lessons(book))
    held_out = []
    for out, book in enumerate(books):
        progress("Fitting weights", out / len(books))
        others = lessons[:out] + lessons[out + 1 :]
        held_out.append(HeldOut(book.title, fingerprint(book), _fit(others)))
    return Model(_fit(lessons), held_out)


def _lessons(book: Book) -> Lessons:
    index, foundations = Index([book]), authors_foundations(book)
    questions = [q for q in book.questions if q.section in index.rows and q.distractors]
    if not any(foundations[question.key] for question in questions):
        raise Refusal(f"{book.title} needs key terms, and choice questions that use them.")
    matcher, tongue = Matcher(index), language(book.language)
    homes = np.array([index.rows[question.section or ""] for question in questions])
    keyed = [Query.of(question, tongue) for question in questions]
    bare = [Query.of(replace(question, options=()), tongue) for question in questions]
    forms = {
        form: _examples(matcher, queries, form, homes)
        for form, queries in (("with answer", keyed), ("stem only", bare))
    }
    earlier = np.arange(len(index.sections)) < homes[:, None]
    labels = np.zeros_like(earlier)
    for row, question in zip(labels, questions, strict=True):
        row[[index.rows[key] for key in foundations[question.key] if key in index.rows]] = True
    scope = find_suspects(matcher, keyed, earlier, PAIRED)
    signals, kept = dict(foundation_signals(matcher, keyed, homes, scope)), scope.narrow(earlier)
    pairs = np.dstack([*signals.values()])[kept]
    return Lessons(forms, list(signals), pairs, scope.narrow(labels)[kept])


def _examples(matcher: Matcher, queries: list[Query], form: str, homes: np.ndarray) -> Examples:
    similarity = matcher.similarity(queries)
    similarity[np.arange(len(homes)), homes] = np.inf
    scope = Scope.best(similarity, RIVALS)
    signals = dict(matcher.signals(queries, form, scope))
    gold = (scope.sections == homes[:, None]).argmax(axis=1)
    stacked = np.dstack([*signals.values()])
    return Examples(list(signals), stacked, scope.sections, gold, len(matcher.index.sections))


def _fit(books: Sequence[Lessons]) -> Weights:
    weights = {form: _fit_form([book.forms[form] for book in books]) for form in books[0].forms}
    return weights | {"foundations": _fit_foundations(books)}


def _fit_foundations(books: Sequence[Lessons]) -> dict[str, float]:
    pairs = np.concatenate([book.pairs for book in books])
    mean, scale = pairs.mean(axis=0), pairs.std(axis=0) + 1e-6
    labels = np.concatenate([book.builds_on for book in books])
    model = LogisticRegression().fit((pairs - mean) / scale, labels)
    slopes = model.coef_[0] / scale
    return _named([*books[0].names, "bias"], [*slopes, model.intercept_[0] - slopes @ mean])


def _named(names: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}


def _fit_form(books: Sequence[Examples]) -> dict[str, float]:
    """First the signals; then, with no penalty, the two weights that calibrate their sum."""
    weights = _fit_softmax(books, PENALTY)
    sums = []
    for book in books:
        scores = book.signals @ weights
        signals = np.dstack([scores, crowding(softmax(scores), book.rivals, book.sections)])
        sums.append(replace(book, names=["sharpness", "crowding"], signals=signals))
    return _named(books[0].names + sums[0].names, [*weights, *_fit_softmax(sums, 1e-4)])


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
