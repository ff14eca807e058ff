"""What is left out of a book must not stay within reach among its media."""

import io
import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from textbook.formats.confined import run_confined
from textbook.formats.data import Book, Question
from textbook.formats.media import media_name

_PICTURE = re.compile(r'src="media:([\w.]+)"')


def list_pictures(questions: Iterable[Question]) -> set[str]:
    parts = (
        html
        for q in questions
        for html in (q.html, q.explanation, *(o.html + o.feedback for o in q.options))
    )
    return {name for html in parts for name in _PICTURE.findall(html)}


def trim_media(edited: Book, whole: Book) -> Book:
    """Drops the pictures that only left-out text shows, and blanks its pages in the PDF."""
    unused = _list_shown(whole) - _list_shown(edited)
    media = {name: content for name, content in edited.media.items() if name not in unused}
    original = edited.original
    if original and (pages := _list_pages(whole) - _list_pages(edited)):
        content = run_confined(_blank_pages, media.pop(original), pages)
        original = media_name(content, "pdf")
        media[original] = content
    return replace(edited, media=media, original=original)


def _list_shown(book: Book) -> set[str]:
    passages = (passage for section in book.sections for passage in section.passages)
    return list_pictures(book.questions) | {n for p in passages for n in _PICTURE.findall(p.html)}


def _list_pages(book: Book) -> set[int]:
    spans = ([p.page for p in section.passages if p.page] for section in book.sections)
    return {page for span in spans if span for page in range(min(span), max(span) + 1)}


def _blank_pages(content: bytes, pages: Collection[int]) -> bytes:
    import pypdfium2

    source, copy, saved = pypdfium2.PdfDocument(content), pypdfium2.PdfDocument.new(), io.BytesIO()
    copy.import_pages(source, [index for index in range(len(source)) if index + 1 not in pages])
    for page in sorted(pages):
        copy.new_page(*source.get_page_size(page - 1), index=page - 1)
    copy.save(saved)
    return saved.getvalue()
