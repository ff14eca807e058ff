"""Files that wait for a job to read them."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile

from textbook.errors import Refusal
from textbook.formats import limits


def keep_upload(file: UploadedFile) -> str:
    """The name that a job finds the file by. It ends in the file's own, for messages."""
    if (file.size or 0) > limits.UPLOAD_BYTES:
        raise Refusal(f"{file.name} is larger than {limits.UPLOAD_BYTES // limits.MB:,} MB.")
    name = Path(file.name or "upload").name[-60:].lstrip(".") or "upload"
    return _storage().save(f"{secrets.token_hex(12)}/{name}", file)


def locate_upload(name: str) -> Path:
    return Path(_storage().path(name))


def discard_upload(*names: str) -> None:
    for name in names:
        shutil.rmtree(locate_upload(name).parent, ignore_errors=True)


@contextmanager
def use_up(*names: str) -> Iterator[list[Path]]:
    """Discards the files once they are used or refused. A job cut short needs them again."""
    try:
        yield [locate_upload(name) for name in names]
    except Refusal:
        discard_upload(*names)
        raise
    discard_upload(*names)


def discard_older(cutoff: datetime, wanted: Iterable[str]) -> None:
    kept = {locate_upload(name).parent for name in wanted}
    for folder in set(locate_upload("").glob("*")) - kept:
        with suppress(FileNotFoundError):  # a job may discard it first
            if folder.stat().st_mtime < cutoff.timestamp():
                shutil.rmtree(folder)


def _storage() -> FileSystemStorage:
    return FileSystemStorage(settings.DATA_DIR / "uploads")
