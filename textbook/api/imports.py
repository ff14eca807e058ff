"""Storing an edition's or a bank's questions, so that a reworded one keeps its answers."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from textbook.api import books, media
from textbook.api.questions import find_next_position, reword
from textbook.formats import data
from textbook.models import Book, Question, Wording
from textbook.pairing import Pairing
from textbook.rows import Rewrite

EDITED_HERE = "It has been edited in the site, and that wording stays."


@dataclass
class QuestionChanges:
    added: int = 0
    changed: int = 0
    removed: int = 0


@dataclass
class BankChanges:
    """The ids of the questions that a bank added and changed, and what it had to leave."""

    added: list[int]
    changed: list[int]
    skipped: list[data.Skipped]


def store_book_questions(
    book: Book, questions: Sequence[data.Question], section_ids: Mapping[str, int]
) -> QuestionChanges:
    """Makes these the author's questions. `section_ids` gives the row of each section key."""
    sections = [section_ids.get(question.section or "") for question in questions]
    pairing = _pair(book, Question.Origin.BOOK, questions, sections)
    changes = _count_changes(book, questions, pairing)
    _store(book, Question.Origin.BOOK, questions, sections, pairing.matches, 0)
    book.questions.filter(pk__in=[row.pk for row in pairing.dropped]).update(retired=True)
    return changes


def compare_book_questions(
    book: Book, questions: Sequence[data.Question], section_ids: Mapping[str, int]
) -> QuestionChanges:
    sections = [section_ids.get(question.section or "") for question in questions]
    return _count_changes(book, questions, _pair(book, Question.Origin.BOOK, questions, sections))


def _count_changes(
    book: Book, questions: Sequence[data.Question], pairing: Pairing[Question, Any]
) -> QuestionChanges:
    changes = QuestionChanges(removed=sum(not row.retired for row in pairing.dropped))
    for row, new in zip(pairing.matches, questions, strict=True):
        if row is None or (row.retired and not row.rejected):
            changes.added += 1
        elif not row.edited and reword(book, row, new).pk is None:
            changes.changed += 1
    return changes


@transaction.atomic
def store_bank(book: Book, bank: data.Bank) -> BankChanges:
    """Adds a bank's questions, or updates those that an earlier import of it added."""
    books.revise_book(book)
    named: dict[str, int] = {}
    for section in books.list_sections(book).reverse():
        names = (section.title, section.key, section.number, str(section))
        named |= {name.casefold(): section.pk for name in names if name}
    sections = [named.get((q.section or "").strip().casefold()) for q in bank.questions]
    rows = _pair(book, Question.Origin.BANK, bank.questions, sections).matches
    changes = BankChanges([], [], list(bank.skipped))
    for row, new, home in zip(rows, bank.questions, sections, strict=True):
        if new.section and not home:
            why = f"Only its section is skipped: the book has none called “{new.section}”."
            changes.skipped.append(data.Skipped(new.text[:60], why))
        if row and row.rejected:
            changes.skipped.append(data.Skipped(new.text[:60], "You retired it, so it stays out."))
        elif row and reword(book, row, new).pk is None:
            if row.edited:
                changes.skipped.append(data.Skipped(new.text[:60], EDITED_HERE))
            else:
                changes.changed.append(row.pk)
    media.store_media(book, bank.media)
    start = find_next_position(book)
    _store(book, Question.Origin.BANK, bank.questions, sections, rows, start)
    changes.added = list(book.questions.filter(position__gte=start).values_list("pk", flat=True))
    return changes


def _pair(
    book: Book, origin: str, questions: Sequence[data.Question], sections: Sequence[int | None]
) -> Pairing[Question, tuple[data.Question, int | None]]:
    rows = book.questions.filter(origin=origin).select_related("wording").order_by("retired", "pk")
    pairing = Pairing(list(rows), list(zip(questions, sections, strict=True)))
    pairing.by_equal(
        lambda row: _mark(row.key, row.as_data()), lambda new: _mark(new[0].key, new[0])
    )
    pairing.by_equal(lambda row: _mark("", row.as_data()), lambda new: _mark("", new[0]))
    pairing.by_equal(
        lambda row: row.edited and _mark(row.key, _find_first_wording(row).as_data()),
        lambda new: _mark(new[0].key, new[0]),
    )
    # Two banks can both have a "Question 1", so a key alone does not make a question the same.
    pairing.by_likeness(
        lambda row: _mark(row.key, row.as_data()),
        lambda new: _mark(new[0].key, new[0]),
        0.0 if origin == Question.Origin.BOOK else 0.7,
    )
    if origin == Question.Origin.BOOK:
        pairing.by_likeness(
            lambda row: _mark(row.section_id, row.as_data()), lambda new: _mark(new[1], new[0]), 0.8
        )
    return pairing


def _find_first_wording(row: Question) -> Wording:
    wording = row.wording
    while wording.replaces:
        wording = wording.replaces
    return wording


def _mark(group: Hashable, question: data.Question) -> tuple[Hashable, str]:
    """An open question never continues as a graded one: its answers would count as zeros."""
    return (group, question.graded), _content(question)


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
) -> None:
    wordings = [
        row.wording if row and row.edited else reword(book, row, new)
        for row, new in zip(rows, questions, strict=True)
    ]
    Wording.objects.bulk_create([wording for wording in wordings if wording.pk is None])
    rewrite = Rewrite(Question)
    for offset, row in enumerate(rows):
        values: dict[str, Any] = {"key": questions[offset].key, "wording_id": wordings[offset].pk}
        if row is None or origin == Question.Origin.BOOK:
            values["position"] = start + offset
        if row is None or not row.rejected:
            values["retired"] = False
        if sections[offset] and not (row and row.moved):
            values |= {"section_id": sections[offset], "confidence": None}
        rewrite.put(row, book_id=book.pk, origin=origin, **values)
    rewrite.save()
