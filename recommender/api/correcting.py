"""Each change to a book's concepts, followed by the job that retags it and replays mastery."""

from collections.abc import Sequence

from django.db import transaction

from recommender.api import pipeline
from textbook.api import books, corrections
from textbook.concepts import data
from textbook.models import Book, Correction


@transaction.atomic
def correct_concepts(book: Book, decision: data.Correction) -> Correction:
    correction = corrections.record_correction(book, decision)
    pipeline.queue_book(book)
    return correction


@transaction.atomic
def undo_correction(correction: Correction) -> None:
    corrections.undo_correction(correction)
    pipeline.queue_book(correction.book)


@transaction.atomic
def choose_method(book: Book, method: str, expert: Sequence[data.ExpertConcept] = ()) -> None:
    """An expert's list, if there is one, takes the method's place."""
    books.set_method(book, method)
    corrections.store_expert_list(book, expert)
    pipeline.queue_book(book)
