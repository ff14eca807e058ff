"""The chance that a question builds on an earlier section, judged from the text alone.

Concepts say so more surely, but an extractor misses about half of an author's key terms.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter

import numpy as np

from recommender.ranking.signals import Matcher, Query, Signal
from textbook.concepts.keys import concept_key
from textbook.concepts.terms import spellings
from textbook.formats.data import Book
from textbook.language import language
from textbook.search.scope import Scope

Words = tuple[str, ...]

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
    scope = find_suspects(matcher, queries, possible, SUSPECTS)
    signals = foundation_signals(matcher, queries, homes, scope)
    odds = weights["bias"] + sum(weights[name] * signal for name, signal in signals)
    return scope.widen((1 + np.tanh(odds / 2)) / 2, len(eligible)) * possible


def find_suspects(
    matcher: Matcher, queries: Sequence[Query], possible: np.ndarray, most: int
) -> Scope:
    """Each question's `possible` sections, the most alike first, and then others to make `most`."""
    return Scope.best(matcher.cosines(matcher.parts(queries)["fact"]) + possible, most)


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
    tongue, body = language(book.language), book.body
    key = cache(lambda word: concept_key(word, tongue))

    def words(text: str) -> Words:
        return tuple(" ".join(map(key, text.split())).split(" "))

    homes, lengths = defaultdict(list), defaultdict(set)
    for place, section in enumerate(body):
        for name in (name for term in section.terms for name in spellings(term.name, tongue)):
            homes[term := words(name)].append(place)
            lengths[term[0]].add(len(term))

    def terms(text: str) -> set[Words]:
        own = words(text)
        runs = (own[at : at + n] for at, word in enumerate(own) for n in lengths.get(word, ()))
        return homes.keys() & runs

    spread = Counter(term for section in body for term in terms(section.text))
    places, most = {s.key: place for place, s in enumerate(body)}, max(COMMONPLACE * len(body), 3)
    placed = [(places[q.section], q) for q in book.questions if q.section in places]
    found = {}
    for own, question in sorted(placed, key=itemgetter(0)):
        used = terms(" ".join([question.text, *question.right_answers]))
        taught = (place for term in used if spread[term] <= most for place in homes[term])
        found[question.key] = {body[place].key for place in taught if place < own}
    return found
