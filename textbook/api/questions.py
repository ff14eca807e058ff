"""Storing questions so that a reworded one keeps its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Max

from textbook.api import books, media
from textbook.formats import data
from textbook.models import Book, Question, Section, Wording
from textbook.models.questions import WORDING_FIELDS
from textbook.pairing import Pairing
from textbook.rows import Rewrite


@dataclass
class QuestionChanges:
    added: int = 0
    changed: int = 0
    removed: int = 0


def store_book_questions(
    book: Book, questions: Sequence[data.Question], section_ids: Mapping[str, int]
) -> QuestionChanges:
    """Makes these the author's questions. `section_ids` gives the row of each section key."""
    sections = [section_ids.get(question.section or "") for question in questions]
    pairing = _pair(book, Question.Origin.BOOK, questions, sections)
    pairing.by_likeness(
        lambda row: (row.section_id, _content(row.as_data())),
        lambda new: (new[1], _content(new[0])),
        0.8,
    )
    changes = _store(book, Question.Origin.BOOK, questions, sections, pairing.matches, 0)
    dropped = [row.pk for row in pairing.dropped]
    changes.removed = book.questions.filter(pk__in=dropped, retired=False).update(retired=True)
    return changes


@transaction.atomic
def store_bank(book: Book, bank: data.Bank) -> QuestionChanges:
    """Adds a bank's questions, or updates those that an earlier import of it added."""
    books.revise_book(book)
    named: dict[str, int] = {}
    for section in books.list_sections(book).reverse():
        names = (section.title, section.key, section.number, str(section))
        named |= {name.casefold(): section.pk for name in names if name}
    sections = [named.get((q.section or "").strip().casefold()) for q in bank.questions]
    pairing = _pair(book, Question.Origin.BANK, bank.questions, sections)
    media.store_media(book, bank.media)
    start = _next_position(book)
    return _store(book, Question.Origin.BANK, bank.questions, sections, pairing.matches, start)


def _pair(
    book: Book, origin: str, questions: Sequence[data.Question], sections: Sequence[int | None]
) -> Pairing[Question, tuple[data.Question, int | None]]:
    rows = book.questions.filter(origin=origin).select_related("wording").order_by("retired", "pk")
    pairing = Pairing(list(rows), list(zip(questions, sections, strict=True)))
    pairing.by_equal(
        lambda row: (row.key, _content(row.as_data())), lambda new: (new[0].key, _content(new[0]))
    )
    pairing.by_equal(lambda row: _content(row.as_data()), lambda new: _content(new[0]))
    # Two banks can both have a "Question 1", so a key alone does not make a question the same.
    pairing.by_likeness(
        lambda row: (row.key, _content(row.as_data())),
        lambda new: (new[0].key, _content(new[0])),
        0.0 if origin == Question.Origin.BOOK else 0.7,
    )
    return pairing


def _content(question: data.Question) -> str:
    """What students see of a question, so that one with a corrected key stays the same."""
    shown = question.options if question.kind not in ("short", "numeric") else ()
    return "\n".join([question.text or question.html, *sorted(option.text for option in shown)])


def _store(
    book: Book,
    origin: str,
    questions: Sequence[data.Question],
    sections: Sequence[int | None],
    rows: Sequence[Question | None],
    start: int,
) -> QuestionChanges:
    wordings = [_reword(book, row, new) for row, new in zip(rows, questions, strict=True)]
    fresh = Wording.objects.bulk_create([wording for wording in wordings if wording.pk is None])
    rewrite = Rewrite(Question)
    for offset, row in enumerate(rows):
        values: dict[str, Any] = {"key": questions[offset].key, "wording_id": wordings[offset].pk}
        if row is None or origin == Question.Origin.BOOK:
            values["position"] = start + offset
        if row is None or not row.edited:
            values["retired"] = False
        if sections[offset] and not (row and row.moved):
            values |= {"section_id": sections[offset], "confidence": None}
        rewrite.put(row, book_id=book.pk, origin=origin, **values)
    rewrite.save()
    added = rows.count(None)
    return QuestionChanges(added=added, changed=len(fresh) - added)


def _reword(book: Book, row: Question | None, new: data.Question, force: bool = False) -> Wording:
    """The row's own wording where that still holds, else an unsaved one."""
    if row and row.edited and not force:
        return row.wording
    if row and row.wording.as_data(new.key, new.section) == new:
        return row.wording
    fields = {name: msgspec.to_builtins(getattr(new, name)) for name in WORDING_FIELDS}
    return Wording(book=book, replaces=row.wording if row else None, **fields)


def _next_position(book: Book) -> int:
    return (book.questions.aggregate(last=Max("position"))["last"] or 0) + 1


@transaction.atomic
def write_question(book: Book, new: data.Question, row: Question | None = None) -> Question:
    """Stores an instructor's new question, or their wording of `row`."""
    books.revise_book(book)
    wording = _reword(book, row, new, force=True)
    if row is None:
        row = Question(book=book, origin=Question.Origin.SITE, position=_next_position(book))
    if wording.pk is None:
        wording.save()
        row.wording, row.edited = wording, True
        row.save()
    return row


@transaction.atomic
def move_question(question: Question, section: Section) -> None:
    """Records the instructor's word on where a question belongs."""
    books.revise_book(question.book)
    question.section, question.confidence, question.moved = section, None, True
    question.save(update_fields=["section", "confidence", "moved"])


@transaction.atomic
def retire_question(question: Question) -> None:
    books.revise_book(question.book)
    question.retired = question.edited = True
    question.save(update_fields=["retired", "edited"])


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
