"""An instructor's changes to a book's questions, each followed by the job that regrades."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from learners.api import library, reports
from learners.api.assignments import guard_assignments
from learners.models import User
from recommender.api import jobs, pipeline, uploads
from recommender.models import Job
from textbook.api import books, exports, generated, imports, media, questions
from textbook.errors import Refusal
from textbook.formats import data, limits
from textbook.formats.banks import read_bank
from textbook.formats.banks.written import Entry, read_entry
from textbook.formats.confined import run_confined
from textbook.formats.media import Media
from textbook.models import Book, Question, Section
from textbook.progress import Progress


def queue_bank(book: Book, owner: User, file: UploadedFile) -> Job:
    upload = uploads.keep_upload(file)
    return jobs.start_job(import_uploaded_bank, book, owner, book_id=book.pk, upload=upload)


def import_uploaded_bank(book_id: int, upload: str, progress: Progress) -> dict[str, Any]:
    with uploads.use_up(upload) as (path,):
        progress("Reading the questions", 0)
        bank = run_confined(read_bank, path)
        with transaction.atomic():
            if not (book := Book.objects.filter(pk=book_id).first()):
                raise Refusal("The book has been deleted.")
            changes = import_bank(book, bank)
            pipeline.queue_book(book)
    read = {"read": len(bank.questions), "imported_without": bank.imported_without}
    return {"file": path.name, **read, **asdict(changes)}


def import_bank(book: Book, bank: data.Bank) -> imports.BankChanges:
    """The book then needs tagging."""
    with guard_assignments(book):
        return exports.import_bank(book, bank)


@transaction.atomic
def save_question(
    editor: User,
    book: Book,
    entry: Entry,
    section: Section | None,
    row: Question | None = None,
    wording_id: int | None = None,
) -> Question:
    """With no `section`, it stays where it is, or the ranker places it.

    `wording_id` is the one that the instructor started from; left out, it is the current one.
    """
    books.revise_book(book)  # its lock keeps a colleague from saving between the check and this
    if row:
        row.refresh_from_db()
        if wording_id not in (None, row.wording_id):
            raise Refusal(
                "This question has been changed since you opened it. "
                "Open it again, and make your change there."
            )
    new = read_entry(entry, row.as_data() if row else None)
    if row:
        _check_kind(row, new)
    row = questions.write_question(book, new, row)
    if section and section != row.section:
        _move_question(row, section)
    if row.origin == Question.Origin.GENERATED:
        generated.approve_questions(book, [row.pk])
    reports.close_review(editor, [row.pk])
    pipeline.queue_book(book)
    return row


def _check_kind(question: Question, new: data.Question) -> None:
    """An answer to an open question has no score, and its student could never earn one."""
    if new.graded != question.as_data().graded and question.answers.exists():
        raise Refusal(
            "Students have answered this question, so it cannot change between open and graded. "
            "Retire it and write a new one."
        )


def _move_question(question: Question, section: Section) -> None:
    with guard_assignments(question.book):
        questions.move_question(question, section)


def store_picture(book: Book, file: UploadedFile) -> str:
    """Its name among the book's media."""
    pictures = Media()
    if not pictures.add(file.read(limits.PICTURE_BYTES + 1), ""):
        raise Refusal(pictures.skipped[0].why)
    media.store_media(book, pictures.files)
    return next(iter(pictures.files))


@transaction.atomic
def place_question(question: Question, section: Section) -> None:
    stays = question.section == section
    _move_question(question, section)
    if not stays:
        pipeline.queue_book(question.book)


@transaction.atomic
def retire_question(editor: User, question: Question, retired: bool = True) -> None:
    questions.retire_question(question, retired)
    if not retired:  # or the next tagging could retire a generated one again
        generated.approve_questions(question.book, [question.pk])
    reports.close_review(editor, [question.pk])
    pipeline.queue_book(question.book)


def list_for_review(book: Book, state: str, viewer: User) -> QuerySet[Question]:
    """Generated questions that are `waiting`, `approved` or `rejected`, each with `open_reports`.

    Those `withdrawn` or `reported` in the viewer's own courses come first.
    """
    unsettled, taught = reports.list_open_reports(viewer), library.list_taught(viewer)
    rows = generated.list_rejected(book) if state == "rejected" else generated.list_generated(book)
    rows = rows.annotate(
        reported=Exists(unsettled.filter(question=OuterRef("pk"))),
        withdrawn=Exists(taught.filter(withdrawn=OuterRef("pk"))),
    )
    if state != "rejected":
        rows = rows.filter(retired=False)
        vouched = {"approved": True, "reported": False}
        rows = rows.filter(**vouched) if state == "approved" else rows.exclude(**vouched)
    return (
        rows.select_related("wording", "section")
        .defer("section__terms")
        .prefetch_related(Prefetch("reports", unsettled, "open_reports"))
        .order_by("-withdrawn", "-reported", "section__position", "pk")
    )


@transaction.atomic
def review_questions(editor: User, book: Book, ids: Sequence[int], approve: bool) -> int:
    decide = generated.approve_questions if approve else generated.reject_questions
    ids = list(generated.list_generated(book).filter(pk__in=ids).values_list("pk", flat=True))
    count = decide(book, ids)
    reports.close_review(editor, ids)
    book = books.get_book(book.slug)
    if book.revision != book.tagged_revision:
        pipeline.queue_book(book)
    return count
