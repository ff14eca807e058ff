"""Finding a book's questions, and changing them one at a time."""

from collections.abc import Mapping

import msgspec
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from textbook.api import books
from textbook.formats import data
from textbook.models import Book, Question, Section, Wording
from textbook.models.questions import WORDING_FIELDS


def list_written(book: Book, retired: bool = False) -> QuerySet[Question]:
    """People's questions, in the book's order."""
    rows = book.questions.filter(retired=retired).exclude(origin=Question.Origin.GENERATED)
    rows = rows.select_related("wording", "section").defer("section__terms")
    return rows.order_by("section__position", "position", "pk")


def search_written(
    book: Book,
    words: str = "",
    kind: str = "",
    origin: str = "",
    chapter: int | None = None,
    retired: bool = False,
) -> QuerySet[Question]:
    """Those with all the `words` in their text or options."""
    wanted = {"wording__kind": kind, "origin": origin, "section__chapter": chapter}
    rows = list_written(book, retired).filter(Q(**{k: v for k, v in wanted.items() if v}))
    if not words.strip():
        return rows
    # Here, since SQLite knows the letter case of English alone.
    found = [
        pk
        for pk, text, options in rows.values_list("pk", "wording__text", "wording__options")
        if (seen := " ".join([text, *(option["text"] for option in options)]).casefold())
        and all(word in seen for word in words.casefold().split())
    ]
    return rows.filter(pk__in=found)


def reword(book: Book, row: Question | None, new: data.Question) -> Wording:
    """The row's own wording where that still holds, else an unsaved one."""
    if row and row.wording.as_data(new.key, new.section) == new:
        return row.wording
    fields = {name: msgspec.to_builtins(getattr(new, name)) for name in WORDING_FIELDS}
    return Wording(book=book, replaces=row.wording if row else None, **fields)


def find_next_position(book: Book) -> int:
    return (book.questions.aggregate(last=Max("position"))["last"] or 0) + 1


@transaction.atomic
def write_question(book: Book, new: data.Question, row: Question | None = None) -> Question:
    """Stores an instructor's new question, or their wording of `row`."""
    books.revise_book(book)
    wording = reword(book, row, new)
    if row is None:
        row = Question(book=book, origin=Question.Origin.SITE, position=find_next_position(book))
    if wording.pk is None:
        wording.save()
        row.wording, row.edited = wording, True
        row.save()
    return row


@transaction.atomic
def move_question(question: Question, section: Section) -> None:
    """Records the instructor's word on where a question belongs."""
    if question.section != section:
        books.revise_book(question.book)
    question.section, question.confidence, question.moved = section, None, True
    question.save(update_fields=["section", "confidence", "moved"])


@transaction.atomic
def retire_question(question: Question, retired: bool = True) -> None:
    """Takes it from students and keeps its answers; or, with False, brings it back."""
    books.revise_book(question.book)
    question.retired = question.rejected = retired
    if question.section and question.section.retired:
        question.section, question.moved = None, False
    question.save(update_fields=["retired", "rejected", "section", "moved"])


def store_placements(placements: Mapping[int, tuple[int, float]]) -> None:
    """Gives each question id its section id and confidence, unless a person has placed it since."""
    for pk, (section_id, confidence) in placements.items():
        unplaced = Question.objects.filter(pk=pk, section=None)
        unplaced.update(section_id=section_id, confidence=confidence)


def find_wording(question: Question, pk: int) -> Wording | None:
    """The current or an earlier wording of this question."""
    wording: Wording | None = question.wording
    while wording and wording.pk != pk:
        wording = wording.replaces
    return wording
