"""All that the text says about where each of a book's questions belongs."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np

from recommender.ranking.foundations import foundation_chances
from recommender.ranking.relevance import batches, section_chances
from recommender.ranking.signals import Matcher, Query
from recommender.ranking.weights import Weights, load_model
from textbook.formats.data import Book, Question
from textbook.language import language
from textbook.search.scope import Scope

RIVAL = 0.1  # what is left of another section's chance once the question's own is known


@dataclass(frozen=True, slots=True)
class Match:
    """One question's scores, in the index's order."""

    question: Question
    query: Query
    answers: np.ndarray  # by section, the chance that it answers the question
    foundations: np.ndarray  # by section, the chance that the question builds on it
    similarity: np.ndarray  # by section


def match_questions(
    matcher: Matcher,
    book: Book,
    taught: np.ndarray,
    generated: Container[str],
    wanted: Container[str],
) -> Iterator[list[Match]]:
    """In batches. Each is weighed against the others, wanted or not; generated ones apart."""
    weights = load_model().weights_for(book)
    eligible = taught & np.isin(list(matcher.index.rows), [section.key for section in book.body])
    for is_generated in (False, True):
        bank = [q for q in book.questions if (q.key in generated) == is_generated]
        queries = [Query.of(question, language(book.language)) for question in bank]
        rivals, chances = section_chances(matcher, queries, weights, taught)
        for rows in batches([row for row, q in enumerate(bank) if q.key in wanted]):
            questions, batch = [bank[row] for row in rows], [queries[row] for row in rows]
            answers = Scope(rivals[rows]).widen(chances[rows], len(taught))
            yield _match(matcher, questions, batch, answers, weights, eligible)


def _match(
    matcher: Matcher,
    questions: list[Question],
    queries: list[Query],
    chances: np.ndarray,
    weights: Weights,
    eligible: np.ndarray,
) -> list[Match]:
    similarity = matcher.similarity(queries)
    answers = np.minimum(chances, 0.999) * (similarity > 0)
    for question, row in zip(questions, answers, strict=True):
        if question.section in matcher.index.rows:
            row *= RIVAL
            row[matcher.index.rows[question.section]] = 1.0
    homes = answers.argmax(axis=1)
    foundations = foundation_chances(matcher, queries, homes, eligible, weights["foundations"])
    foundations *= similarity > 0
    return [*map(Match, questions, queries, answers, foundations, similarity)]
