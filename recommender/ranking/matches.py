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

RIVAL = 0.1  # what is left of another section's chance once the question's own is known


@dataclass(frozen=True, slots=True)
class Match:
    """One question's scores, in the index's order."""

    question: Question
    answers: np.ndarray  # by section, the chance that it answers the question
    foundations: np.ndarray  # by section, the chance that the question builds on it
    similarity: np.ndarray  # by section
    passages: np.ndarray
    sentences: np.ndarray


def match_questions(
    matcher: Matcher, book: Book, generated: Container[str], wanted: Container[str]
) -> Iterator[Match]:
    """Each question is weighed against the others, wanted or not, and the generated ones apart."""
    weights = load_model().weights_for(book)
    in_book = np.isin(list(matcher.index.rows), [section.key for section in book.body])
    for is_generated in (False, True):
        bank = [q for q in book.questions if (q.key in generated) == is_generated]
        queries = [Query.of(question, language(book.language)) for question in bank]
        chances = section_chances(matcher, queries, weights)
        for rows in batches([row for row, q in enumerate(bank) if q.key in wanted]):
            questions, batch = [bank[row] for row in rows], [queries[row] for row in rows]
            yield from _match(matcher, questions, batch, chances[rows], weights, in_book)


def _match(
    matcher: Matcher,
    questions: list[Question],
    queries: list[Query],
    chances: np.ndarray,
    weights: Weights,
    in_book: np.ndarray,
) -> Iterator[Match]:
    similarity = matcher.similarity(queries)
    answers = np.minimum(chances, 0.999) * (similarity > 0)
    for question, row in zip(questions, answers, strict=True):
        if question.section in matcher.index.rows:
            row *= RIVAL
            row[matcher.index.rows[question.section]] = 1.0
    homes = answers.argmax(axis=1)
    foundations = foundation_chances(matcher, queries, homes, weights["foundations"])
    foundations *= in_book * (similarity > 0)
    return map(Match, questions, answers, foundations, similarity, *matcher.passages(queries))
