"""The instructor's look at where the ranker put each question."""

import math
from collections import Counter

from django.db.models import QuerySet

from textbook.api import books, questions
from textbook.language import language
from textbook.models import Book, Passage, Question


def list_unconfirmed(book: Book) -> QuerySet[Question]:
    """Least certain first."""
    rows = questions.list_written(book).filter(confidence__isnull=False, section__isnull=False)
    return rows.order_by("confidence", "pk")


def confirm_placements(book: Book) -> int:
    """All that are left. Nothing moves, so nothing needs tagging again."""
    return list_unconfirmed(book).update(confidence=None, moved=True)


def find_best_passage(book: Book, question: Question) -> Passage | None:
    """The one in its section that shares the most telling words with it and its answer."""
    if question.section is None:
        return None
    stems, content = language(book.language).stems, question.as_data()
    wanted = set(stems(" ".join([content.text, *content.right_answers])))
    passages = books.list_passages(question.section).exclude(kind="heading").defer("html")
    shared = {passage: wanted.intersection(stems(passage.text)) for passage in passages}
    spread = Counter(stem for found in shared.values() for stem in found)

    def likeness(passage: Passage) -> float:
        return sum(math.log1p(len(shared) / spread[stem]) for stem in shared[passage])

    return max(filter(shared.get, shared), key=likeness, default=None)
