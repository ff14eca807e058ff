"""The chance that a question builds on an earlier section, judged from the text alone.

Concepts say so more surely, but an extractor misses about half of an author's key terms.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from recommender.ranking.signals import Matcher, Query, Signal
from textbook.concepts.keys import concept_key
from textbook.concepts.terms import spellings
from textbook.formats.data import Book
from textbook.language import language
from textbook.search.scope import Scope

COMMONPLACE = 0.2  # a term in this share of the sections is picked up anywhere
SUSPECTS = 24  # the earlier sections most like a question, which alone are read closely


def foundation_chances(
    matcher: Matcher,
    queries: Sequence[Query],
    homes: np.ndarray,
    eligible: np.ndarray,
    weights: dict[str, float],
) -> np.ndarray:
    """A row for each question, with chances for `eligible` sections before its own in `homes`."""
    possible = eligible & (np.arange(len(eligible)) < homes[:, None])
    scope = Scope.best(matcher.cosines(matcher.parts(queries)["fact"]) + possible, SUSPECTS)
    signals = foundation_signals(matcher, queries, homes, scope)
    odds = weights["bias"] + sum(weights[name] * signal for name, signal in signals)
    return scope.widen((1 + np.tanh(odds / 2)) / 2, len(eligible)) * possible


def foundation_signals(
    matcher: Matcher, queries: Sequence[Query], homes: np.ndarray, scope: Scope
) -> Iterator[Signal]:
    fact = matcher.parts(queries)["fact"]
    yield from matcher.words("fact", fact, scope)
    yield from matcher.shapes(scope)
    yield "home of a word", np.sqrt(matcher.ownership(fact, scope))
    yield "distance", np.log(np.abs(homes[:, None] - scope.sections) + 0.5)


def authors_foundations(book: Book) -> dict[str, set[str]]:
    """For each question, in reading order, the earlier sections whose key terms it uses."""
    tongue = language(book.language)

    def words(text: str) -> str:
        return f" {' '.join(concept_key(word, tongue) for word in text.split())} "

    texts = [words(section.text) for section in book.body]
    taught: list[tuple[str, str]] = []
    found = {}
    for section in book.body:
        for question in book.questions:
            if question.section == section.key:
                asked = words(" ".join([question.text, *question.right_answers]))
                found[question.key] = {home for term, home in taught if term in asked}
        for name in (name for term in section.terms for name in spellings(term.name, tongue)):
            term = words(name)
            if sum(term in text for text in texts) <= max(COMMONPLACE * len(texts), 3):
                taught.append((term, section.key))
    return found
