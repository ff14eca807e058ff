"""Reading a stored book."""

from collections import defaultdict
from typing import cast

import msgspec
from django.db.models import F, QuerySet

from textbook.concepts.methods import require_method
from textbook.formats import data
from textbook.models import Book, Passage, Question, Section
from textbook.prepared import prepared
from textbook.slugs import get_by_slug


def get_book(slug: str | None) -> Book:
    return get_by_slug(Book, slug)


def revise_book(book: Book) -> Book:
    """Marks the book's tags as out of date, and holds its lock until the transaction ends."""
    Book.objects.filter(pk=book.pk).update(revision=F("revision") + 1)
    return Book.objects.get(pk=book.pk)


def lock_unrevised(book: Book) -> bool:
    """Whether nothing has changed since `book` was read. If so, nothing can until the commit."""
    return bool(Book.objects.select_for_update().filter(pk=book.pk, revision=book.revision))


def set_method(book: Book, method: str) -> None:
    Book.objects.filter(pk=book.pk).update(method=require_method(method).name)
    revise_book(book)


def list_sections(book: Book) -> QuerySet[Section]:
    return book.sections.filter(retired=False).select_related("chapter").defer("terms")


def list_passages(section: Section) -> QuerySet[Passage]:
    return section.passages.filter(retired=False)


load_passages = prepared(list_passages)


def list_questions(book: Book) -> QuerySet[Question]:
    return book.questions.filter(retired=False).select_related("wording")


def load_book(book: Book) -> data.Book:
    """The book as the algorithms take it. Its keys are row ids, and so unique across books."""
    passages = defaultdict(list)
    rows = Passage.objects.filter(section__book=book, retired=False)
    for section_id, pk, *rest in rows.values_list("section_id", "pk", "kind", "html", "text"):
        passages[section_id].append(data.Passage(str(pk), *rest))  # type: ignore[arg-type]
    chapters = {
        row.pk: data.Chapter(row.title, cast(data.Matter, row.matter))
        for row in book.chapters.filter(retired=False)
    }
    for row in book.sections.filter(retired=False, chapter__in=chapters):
        terms = msgspec.convert(row.terms, list[data.Term])
        section = data.Section(str(row.pk), row.title, passages[row.pk], terms)
        chapters[row.chapter_id].sections.append(section)
    questions = [question.as_data() for question in list_questions(book)]
    return data.Book(book.slug, book.title, list(chapters.values()), questions, book.language)
