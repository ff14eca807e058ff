"""A book's pictures. Their names are digests, so a stored file never changes."""

import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings

from textbook.models import Book


def locate_media(book: Book, name: str) -> Path:
    return Path(settings.MEDIA_ROOT, book.slug, Path(name).name)


def store_media(book: Book, media: Mapping[str, bytes]) -> None:
    for name, content in media.items():
        path = locate_media(book, name)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial")
            partial.write_bytes(content)
            partial.replace(path)


def is_replaced(book: Book, name: str) -> bool:
    """An earlier edition's PDF is shown to nobody: it may hold pages that this one leaves out."""
    return name.lower().endswith(".pdf") and name != book.original


def mark_original(book: Book) -> None:
    """Notes that its PDF is in use now, so that a backup under way will still find it."""
    if book.original:
        with suppress(FileNotFoundError):
            os.utime(locate_media(book, book.original))


def discard_replaced(cutoff: datetime) -> None:
    for book in Book.objects.all():
        for path in locate_media(book, "-").parent.glob("*.pdf"):
            with suppress(FileNotFoundError):  # the book may be deleted meanwhile
                if is_replaced(book, path.name) and path.stat().st_mtime < cutoff.timestamp():
                    path.unlink()
