"""Putting an edition on the shelf with its outline edited, and taking a book off it."""

import shutil
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.db.models import ProtectedError, QuerySet

from learners.api.assignments import guard_assignments
from learners.models import Highlight, User
from recommender.models import Job
from recommender.models.drafts import Outline
from textbook.api import editions, media, search
from textbook.errors import Refusal
from textbook.formats import data
from textbook.formats.outline.edits import Edit, apply_edits
from textbook.formats.trimming import trim_media
from textbook.models import Book


def recognise_book(edition: data.Book, among: QuerySet[Book]) -> Book | None:
    """The book that this is an edition of, even if it was published under another title."""
    if book := editions.find_earlier_edition(edition, among):
        return book
    for outline in Outline.objects.filter(book__in=among, title=edition.title):
        if book := editions.find_earlier_edition(replace(edition, title=outline.book.title), among):
            return book
    return None


def list_last_edits(book: Book | None) -> list[Edit]:
    outline = Outline.objects.filter(book=book).first()
    return msgspec.convert(outline.edits, list[Edit]) if outline else []


def publish_edition(
    whole: data.Book, edits: Sequence[Edit], book: Book | None, owner: User | None = None
) -> Book:
    """Stores `whole` as edited; it then needs tagging. A new book with no `owner` is shared."""
    edition = trim_media(apply_edits(whole, edits), whole) if edits else whole
    with guard_assignments(book) if book else transaction.atomic():
        stored = editions.store_edition(edition, book, shared=owner is None)
        if owner and book is None:
            owner.books.add(stored)
        kept = {"title": whole.title, "edits": msgspec.to_builtins(edits)}
        Outline.objects.update_or_create(book=stored, defaults=kept)
    return stored


@transaction.atomic
def delete_book(book: Book) -> None:
    book = Book.objects.select_for_update().get(pk=book.pk)
    if book.courses.exists():
        raise Refusal("A course reads this book, so it cannot be deleted.")
    if Highlight.objects.filter(section__book=book).exists():
        raise Refusal("Students have highlights or notes in it, so it cannot be deleted.")
    folder = media.locate_media(book, "-").parent
    Job.objects.filter(subject=f"book:{book.pk}", state=Job.State.WAITING).exclude(
        arguments__has_key="upload"  # such a job must run, to discard its file
    ).delete()
    search.unindex_book(book)
    try:
        book.delete()
    except ProtectedError:
        raise Refusal("Students have answered its questions, so it cannot be deleted.") from None
    transaction.on_commit(lambda: shutil.rmtree(folder, ignore_errors=True))
