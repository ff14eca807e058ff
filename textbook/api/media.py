"""A book's pictures. Their names are digests, so a stored file never changes."""

from collections.abc import Mapping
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
