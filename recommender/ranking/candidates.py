"""The background job: each question's candidate readings."""

from collections.abc import Collection, Sequence

import numpy as np

from recommender.ranking.data import Candidates, Placement, Reading, Topic
from textbook.concepts.data import AnnotatedBook
from textbook.formats.data import Book, Question
from textbook.language import language
from textbook.progress import Progress, silent
from textbook.search.index import Index
from textbook.search.weighting import binary, bm25


def find_candidates(
    books: Sequence[AnnotatedBook],
    taught: Collection[str] | None = None,
    progress: Progress = silent,
) -> dict[str, Candidates]:
    """Every question's candidates, by its key, from the body sections whose keys are `taught`."""
    index = Index([each.book for each in books])
    found = {}
    for each in books:
        progress("Finding readings", 0.0)
        questions = each.book.questions
        passages, chances = _match(index, each.book, questions)
        for row, question in enumerate(questions):
            own = index.rows.get(question.section or "")
            if own is not None:
                chances[row] *= 0.1
                chances[row, own] += 0.9
            needs = each.annotation.questions.get(question.key, {})
            concepts = [each.annotation.concepts[key] for key in needs]
            order = [
                column
                for column in np.argsort(-chances[row])
                if taught is None or index.sections[column].key in taught
            ]
            homes = {c.section for c in concepts}
            readings = []
            for column in order[:5] + [c for c in order[5:] if index.sections[c].key in homes]:
                key, span = index.sections[column].key, index.passages_of(column)
                best = span.start + int(passages[row, span].argmax())
                here = [c for c in concepts if c.section == key]
                readings.append(
                    Reading(
                        key,
                        index.passages[best].key,
                        " ".join(index.sentences[index.sentences_of(best)][:2]),
                        answers=float(chances[row, column]),
                        supports=max((needs[c.key] / 2 for c in here), default=0.0),
                        similarity=float(chances[row, column]),
                        topics=tuple(Topic(c.key, c.name) for c in here),
                    )
                )
            found[question.key] = Candidates(question.key, tuple(readings))
    return found


def place_questions(book: AnnotatedBook, questions: Sequence[Question]) -> list[Placement]:
    """The section that each question most likely tests."""
    index = Index([book.book])
    if not index.sections:
        return []
    _, chances = _match(index, book.book, questions)
    return [
        Placement(question.key, index.sections[row.argmax()].key, float(row.max()))
        for question, row in zip(questions, chances, strict=True)
    ]


def _match(
    index: Index, book: Book, questions: Sequence[Question]
) -> tuple[np.ndarray, np.ndarray]:
    texts = (" ".join([q.text, *q.right_answers]) for q in questions)
    queries = binary(index.words.queries(map(language(book.language).stems, texts)))
    passages = (queries @ bm25(index.by_passage(index.words.counts))).toarray()
    best = index.best_passage(passages)
    odds = np.exp(best - best.max(axis=1, keepdims=True, initial=0))
    return passages, odds / odds.sum(axis=1, keepdims=True)
