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

COMMONPLACE = 0.2  # a term in this share of the sections is picked up anywhere


def foundation_chances(
    matcher: Matcher, queries: Sequence[Query], homes: np.ndarray, weights: dict[str, float]
) -> np.ndarray:
    """A row for each question, whose own section is in `homes`. From there on it holds zeros."""
    signals = foundation_signals(matcher, queries, homes)
    odds = weights["bias"] + sum(weights[name] * signal for name, signal in signals)
    return (1 + np.tanh(odds / 2)) / 2 * (distances(matcher, homes) > 0)


def foundation_signals(
    matcher: Matcher, queries: Sequence[Query], homes: np.ndarray
) -> Iterator[Signal]:
    fact = matcher.parts(queries)["fact"]
    yield from matcher.words("fact", fact)
    yield from matcher.shapes(len(queries))
    yield "home of a word", np.sqrt(matcher.ownership(fact))
    yield "distance", np.log(np.abs(distances(matcher, homes)) + 0.5)


def distances(matcher: Matcher, homes: np.ndarray) -> np.ndarray:
    """How many sections before each question's own each section comes."""
    return homes[:, None] - np.arange(len(matcher.index.sections))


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
