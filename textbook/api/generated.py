"""Storing generated questions, and the instructor's decisions on them.

A rejected question is retired and `edited`, as is any that an instructor removes. One that is
only retired has lost its sentence, and comes back if the sentence does.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from textbook.api import books
from textbook.models import Book, Question


def list_generated(book: Book) -> QuerySet[Question]:
    return book.questions.filter(origin=Question.Origin.GENERATED)


def list_rejected(book: Book) -> QuerySet[Question]:
    return list_generated(book).filter(retired=True, edited=True)


@transaction.atomic
def approve_questions(book: Book, ids: Iterable[int]) -> int:
    """Vouches for generated questions, and brings back any that were withdrawn or rejected.

    Bringing back a rejected one revises the book, which then needs tagging.
    """
    rows = list_generated(book).filter(pk__in=list(ids))
    if rows.filter(retired=True).exists():
        books.revise_book(book)
    return rows.update(approved=True, withdrawn=False, retired=False)


@transaction.atomic
def reject_questions(book: Book, ids: Iterable[int]) -> int:
    """Removes generated questions for good. The next tagging takes their answers out of mastery."""
    books.revise_book(book)
    rows = list_generated(book).filter(pk__in=list(ids))
    return rows.update(approved=False, withdrawn=False, retired=True, edited=True)


def withdraw_questions(ids: Iterable[int]) -> int:
    """Hides generated questions until they are reviewed, unless an instructor vouches for them."""
    rows = Question.objects.filter(pk__in=list(ids), origin=Question.Origin.GENERATED)
    return rows.filter(approved=False, edited=False, withdrawn=False).update(withdrawn=True)
