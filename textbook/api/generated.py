"""Storing generated questions, and the instructor's decisions on them.

One that is retired but not rejected has lost its sentence, and comes back if the sentence does.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from textbook.api import books
from textbook.api.corrections import list_corrections
from textbook.api.questions import reword
from textbook.concepts.data import Annotation, Correction
from textbook.formats import data
from textbook.generation.forms import Generated, source_of, subject_of
from textbook.models import Book, Question, Wording
from textbook.pairing import Pairing
from textbook.rows import Rewrite

FIRST_POSITION = 1_000_000  # after the author's questions


def list_generated(book: Book) -> QuerySet[Question]:
    return book.questions.filter(origin=Question.Origin.GENERATED)


def list_rejected(book: Book) -> QuerySet[Question]:
    return list_generated(book).filter(rejected=True)


def set_apart(
    book: Book, questions: Sequence[data.Question], corrections: Iterable[Correction]
) -> tuple[list[data.Question], list[data.Question]]:
    """What needs linking: people's questions, and the generated ones that people have touched."""
    rows = list_generated(book).values_list("pk", "approved", "edited")
    decided = {str(pk): approved or edited for pk, approved, edited in rows}
    linked = {correction.question for correction in corrections}
    return (
        [q for q in questions if q.key not in decided],
        [q for q in questions if q.key in decided and (decided[q.key] or q.key in linked)],
    )


def store_generated(book: Book, made: Sequence[Generated], annotation: Annotation) -> None:
    """Stores the questions, and adds to `annotation` what each needs, where nobody has said."""
    linked = {correction.question for correction in list_corrections(book)}
    for row, each in zip(_store(book, [each.question for each in made]), made, strict=True):
        if row.rejected:
            continue
        key = str(row.pk)
        if not row.edited and not (key in linked and key in annotation.questions):
            annotation.questions[key] = dict.fromkeys(each.needs, 1.0)
        if not (row.edited or row.approved):
            annotation.options[key] = [[concept] for concept in each.options]


def _store(book: Book, questions: Sequence[data.Question]) -> list[Question]:
    """Makes these the book's generated questions, and gives each one's row.

    A row keeps its answers and its decisions through a change of options, of its concept's name,
    or of a few words. One that an instructor vouches for stays, even if it is no longer made.
    """
    old = list(list_generated(book).select_related("wording").order_by("retired", "pk"))
    pairing = Pairing(old, questions)
    pairing.by_equal(lambda row: row.key, lambda new: new.key)
    pairing.by_equal(lambda row: source_of(row.key), lambda new: source_of(new.key))
    pairing.by_likeness(
        lambda row: (subject_of(row.key), _gist(row.as_data())),
        lambda new: (subject_of(new.key), _gist(new)),
        0.7,
    )
    pairs = list(zip(pairing.matches, questions, strict=True))
    wordings = [_find_wording(book, row, new) for row, new in pairs]
    Wording.objects.bulk_create([w for w in wordings if w.pk is None], batch_size=500)
    rewrite, rows = Rewrite(Question), []
    for place, ((row, new), wording) in enumerate(zip(pairs, wordings, strict=True)):
        values: dict[str, Any] = {"key": new.key, "position": FIRST_POSITION + place}
        values |= {"wording_id": wording.pk, "retired": bool(row and row.rejected)}
        if not (row and row.moved):
            values["section_id"] = int(new.section or 0)
        rows.append(rewrite.put(row, book_id=book.pk, origin=Question.Origin.GENERATED, **values))
    rewrite.retire(row for row in pairing.dropped if not (row.approved or row.edited))
    rewrite.save()
    return rows


def _gist(question: data.Question) -> str:
    return " ".join([question.text, *question.right_answers])


def _find_wording(book: Book, row: Question | None, new: data.Question) -> Wording:
    """An approved wording stands until the book itself says something else."""
    if row and (row.edited or (row.approved and source_of(row.key) == source_of(new.key))):
        return row.wording
    return reword(book, row, new)


@transaction.atomic
def approve_questions(book: Book, ids: Iterable[int]) -> int:
    """Vouches for generated questions, and brings back any that were rejected.

    Bringing back a rejected one revises the book, which then needs tagging.
    """
    rows = list_generated(book).filter(pk__in=list(ids))
    if rows.filter(retired=True).exists():
        books.revise_book(book)
        rows.filter(section__retired=True).update(section=None, moved=False)
    return rows.update(approved=True, retired=False, rejected=False)


@transaction.atomic
def reject_questions(book: Book, ids: Iterable[int]) -> int:
    """Removes generated questions for good. The next tagging takes their answers out of mastery."""
    books.revise_book(book)
    rows = list_generated(book).filter(pk__in=list(ids))
    return rows.update(approved=False, retired=True, rejected=True)
