"""A book's questions as a GIFT file, which updates the same questions when it comes back."""

from collections.abc import Iterable
from dataclasses import replace

from django.core.signing import BadSignature, Signer
from django.db import transaction

from textbook.api import imports, media, questions
from textbook.formats import data
from textbook.formats.banks.gift_export import write_gift
from textbook.formats.trimming import list_pictures
from textbook.models import Book, Question


def export_questions(book: Book, rows: Iterable[Question]) -> tuple[str, list[data.Skipped]]:
    """The text, and the questions that GIFT cannot hold."""
    sign = _signer(book).sign
    found = [row.wording.as_data(sign(f"{row.pk}-{row.wording_id}")) for row in rows]
    files = {name: media.locate_media(book, name) for name in list_pictures(found)}
    return write_gift(found, {name: f.read_bytes() for name, f in files.items() if f.is_file()})


@transaction.atomic
def import_bank(book: Book, bank: data.Bank) -> imports.BankChanges:
    """Like `store_bank`, but it knows this book's exported questions, wherever they came from."""
    origins = [(new, _find_origin(book, new.key)) for new in bank.questions]
    others = [new for new, origin in origins if origin is None]
    changes = imports.store_bank(book, replace(bank, questions=others))
    for new, origin in origins:
        if origin is None:
            continue
        row, exported = origin
        wording = questions.find_wording(row, exported) or row.wording
        if _as_gift(new) in (_as_gift(wording.as_data()), _as_gift(row.as_data())):
            continue
        if row.wording_id == exported:
            changes.changed.append(questions.write_question(book, new, row).pk)
        else:
            why = "It has changed in the site since this file was exported. Export it again."
            changes.skipped.append(data.Skipped(new.text[:60], why))
    return changes


def _find_origin(book: Book, key: str) -> tuple[Question, int] | None:
    """The question that was exported under this key, and the id of its wording then."""
    try:
        pk, wording = map(int, _signer(book).unsign(key).split("-"))
    except BadSignature:
        return None
    row = book.questions.select_related("wording").filter(pk=pk).first()
    return (row, wording) if row else None


def _signer(book: Book) -> Signer:
    """Another site or book has the same ids for other questions."""
    return Signer(salt=f"export:{book.pk}", sep=".", algorithm="sha1")


def _as_gift(question: data.Question) -> str:
    """Whatever GIFT cannot tell apart counts as unchanged."""
    pictures = {name: name.encode() for name in list_pictures([question])}
    return write_gift([replace(question, key="")], pictures)[0]
