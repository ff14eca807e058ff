"""An uploaded book on its way to the shelf: read by a job, edited, then published by another."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from learners.api import library
from learners.models import User
from recommender.api import jobs, pipeline, publishing, uploads
from recommender.models import Job
from recommender.models.drafts import Draft
from textbook.api import media
from textbook.errors import Refusal
from textbook.formats import data
from textbook.formats.books import SeveralBooks, read_book
from textbook.formats.confined import run_confined
from textbook.formats.outline.edits import Edit, apply_edits, keep_fitting
from textbook.formats.storable import drop_nuls
from textbook.models import Book
from textbook.progress import Progress

KEPT_FOR = timedelta(days=2)
MOST_DRAFTS = 10
MOST_EDITS = 500


def list_drafts(owner: User) -> QuerySet[Draft]:
    return owner.drafts.all()


def find_job(owner: User, draft_id: int) -> Job | None:
    """It outlives the draft, and so tells why that was refused or which book it became."""
    job = jobs.find_latest_job(Draft(pk=draft_id))
    return job if job and job.owner_id == owner.pk else None


def start_draft(owner: User, file: UploadedFile, book: Book | None = None) -> Draft:
    """With a `book`, the file is its next edition."""
    if list_drafts(owner).count() >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} unpublished uploads. Publish or discard one first.")
    upload = uploads.keep_upload(file)
    with transaction.atomic():
        draft = Draft.objects.create(owner=owner, upload=upload, book=book)
        jobs.start_job(read_draft, draft, owner, draft_id=draft.pk, collection=None)
    return draft


@transaction.atomic
def choose_collection(draft: Draft, collection: str) -> None:
    if collection not in _lock(draft, is_read=False).choices:
        raise Refusal("Choose one of the books.")
    jobs.start_job(read_draft, draft, draft.owner, draft_id=draft.pk, collection=collection)


def read_draft(draft_id: int, collection: str | None, progress: Progress) -> None:
    rows = Draft.objects.filter(pk=draft_id)
    if not (draft := rows.first()):
        return
    progress("Reading the book", 0)
    try:
        path = uploads.locate_upload(draft.upload)
        whole = run_confined(read_book, path, collection, progress=progress)
        _beside(draft, "media").write_bytes(msgspec.msgpack.encode(whole.media))
        _beside(draft, "text").write_bytes(msgspec.msgpack.encode(replace(whole, media={})))
    except SeveralBooks as several:
        rows.update(choices=several.choices)
        return
    except jobs.INTERRUPTIONS:
        raise
    except Exception:
        if rows.exists():  # or else its owner discarded it meanwhile
            discard_draft(draft)
            raise
        return
    book = draft.book or publishing.recognise_book(whole, draft.owner.books.all())
    edits = keep_fitting(whole, publishing.list_last_edits(book))
    rows.update(is_read=True, book=book, edits=msgspec.to_builtins(edits))


def list_edits(draft: Draft) -> list[Edit]:
    return msgspec.convert(draft.edits, list[Edit])


def list_lapsed_edits(draft: Draft) -> list[Edit]:
    """The last edition's edits that this one does not have."""
    edits = list_edits(draft)
    return [edit for edit in publishing.list_last_edits(draft.book) if edit not in edits]


def load_draft(draft: Draft) -> data.Book:
    """As edited so far, and without its media."""
    if not draft.is_read:
        raise Refusal("The book has not been read yet.")
    return apply_edits(_load_text(draft), list_edits(draft))


def add_edit(draft: Draft, edit: Edit) -> None:
    if len(draft.edits) >= MOST_EDITS:
        raise Refusal(f"An outline takes up to {MOST_EDITS} changes.")
    edit = drop_nuls(edit)
    apply_edits(load_draft(draft), [edit])
    _store_edits(draft, [*list_edits(draft), edit])


def undo_edit(draft: Draft, index: int) -> None:
    """Later edits that built on it go with it."""
    others = [edit for place, edit in enumerate(list_edits(draft)) if place != index]
    _store_edits(draft, keep_fitting(_load_text(draft), others) if others else [])


@transaction.atomic
def _store_edits(draft: Draft, edits: list[Edit]) -> None:
    if _lock(draft).edits != draft.edits:
        raise Refusal("The outline has just changed. Look at it, and try again.")
    draft.edits = msgspec.to_builtins(edits)
    draft.save(update_fields=["edits", "updated_at"])


@transaction.atomic
def separate_draft(draft: Draft) -> None:
    """Makes it a book of its own, and no edition of another."""
    _lock(draft)
    draft.book, draft.separate = None, True
    draft.save(update_fields=["book", "separate", "updated_at"])


@transaction.atomic
def queue_draft(draft: Draft) -> Job:
    _lock(draft).save(update_fields=["updated_at"])
    return jobs.start_job(publish_draft, draft, draft.owner, draft_id=draft.pk)


def publish_draft(draft_id: int, progress: Progress) -> dict[str, str] | None:
    rows, job = Draft.objects.filter(pk=draft_id), jobs.find_latest_job(Draft(pk=draft_id))
    assert job
    if not (draft := rows.first()):
        return job.result  # it has one if its last worker died just after publishing
    progress("Publishing", 0)
    whole = _load_text(draft)
    _check_book(draft, whole)
    whole.media = msgspec.msgpack.decode(_beside(draft, "media").read_bytes())
    with transaction.atomic():
        if not rows.delete()[0]:  # its owner discarded it meanwhile
            return None
        book = publishing.publish_edition(whole, list_edits(draft), draft.book, draft.owner)
        pipeline.queue_book(book)
        job.result = {"book": book.slug}
        job.save(update_fields=["result"])
    uploads.discard_upload(draft.upload)
    return job.result


def _check_book(draft: Draft, whole: data.Book) -> None:
    if draft.book and not library.may_change_book(draft.owner, draft.book):
        raise Refusal(f"You may no longer change “{draft.book}”.")
    if draft.book or draft.separate:
        return
    if twin := publishing.recognise_book(whole, draft.owner.books.all()):
        Draft.objects.filter(pk=draft.pk).update(book=twin)
        raise Refusal(f"You have since published “{twin}”. See what this would change in it.")


def discard_draft(draft: Draft) -> None:
    Draft.objects.filter(pk=draft.pk).delete()
    uploads.discard_upload(draft.upload)


def discard_abandoned() -> None:
    """Also the files that nothing is left to read, such as replaced PDFs."""
    cutoff = timezone.now() - KEPT_FOR
    pending = Job.objects.filter(state__in=jobs.PENDING).values_list("arguments", flat=True)
    awaited = [arguments["draft_id"] for arguments in pending if "draft_id" in arguments]
    for draft in Draft.objects.filter(updated_at__lt=cutoff).exclude(pk__in=awaited):
        discard_draft(draft)
    wanted = [arguments["upload"] for arguments in pending if "upload" in arguments]
    uploads.discard_older(cutoff, [*wanted, *Draft.objects.values_list("upload", flat=True)])
    media.discard_replaced(cutoff)


def _lock(draft: Draft, is_read: bool = True) -> Draft:
    row = Draft.objects.select_for_update().filter(pk=draft.pk, is_read=is_read).first()
    job = jobs.find_latest_job(draft)
    if row is None or (job and job.is_pending):
        raise Refusal("This upload has moved on. Look at it, and try again.")
    return row


def _load_text(draft: Draft) -> data.Book:
    return msgspec.msgpack.decode(_beside(draft, "text").read_bytes(), type=data.Book)


def _beside(draft: Draft, part: str) -> Path:
    return uploads.locate_upload(draft.upload).with_name(f".{part}")  # no upload starts with a dot
