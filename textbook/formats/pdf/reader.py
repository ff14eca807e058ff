"""Runs the steps from a PDF to a book in order."""

from dataclasses import replace
from pathlib import PurePosixPath

import pypdfium2 as pdfium

from textbook.formats.data import Book, Skipped
from textbook.formats.languages import set_language
from textbook.formats.licences import set_licence
from textbook.formats.markup import parse_html
from textbook.formats.media import Media, media_name
from textbook.formats.outline import build_book
from textbook.formats.pdf import contents, imprint
from textbook.formats.pdf.crops import crop
from textbook.formats.pdf.document import (
    check_legible,
    find_scans,
    opened,
    read_pages,
)
from textbook.formats.pdf.headings import find_titles
from textbook.formats.pdf.hyphens import Spelling
from textbook.formats.pdf.layout import lay_out
from textbook.formats.pdf.levels import settle_levels
from textbook.formats.pdf.markup import Writer
from textbook.formats.pdf.page import Picture, find_body
from textbook.formats.pdf.stream import stream
from textbook.progress import Progress

LABEL_CHARACTERS = 100  # sideways text up to this is a stamp, or labels the axes of a figure


def read_pdf(data: bytes, name: str, progress: Progress) -> Book:
    with opened(data, name) as document:
        book = _read(document, name, progress)
    book.original = media_name(data, "pdf")
    book.media[book.original] = data
    return book


def _read(document: pdfium.PdfDocument, name: str, progress: Progress) -> Book:
    pages = read_pages(document, name, progress)
    scans = find_scans(pages)
    check_legible(pages, scans, name)
    body = find_body(pages)
    blocks = lay_out(pages, body, progress)
    writer = Writer(body, Spelling(line.text for block in blocks for line in block.lines))
    titles = find_titles(blocks, writer)
    listed = contents.bookmarked(contents.read_bookmarks(document), titles, blocks, writer)
    titles = settle_levels(titles, listed or contents.printed_contents(titles, blocks, writer))
    media = Media()

    def store(picture: Picture, page: int) -> str | None:
        progress("Copying the figures", page / len(pages))
        data = crop(document, page, picture.box, body.size)
        return media.add(data, f"Page {page}") if data else None

    items = list(stream(blocks, titles, writer, store))
    title = imprint.find_title(document.get_metadata_value("Title"), titles)
    book = build_book(items, media, title or PurePosixPath(name).stem, progress)
    _add_pictured_text(book)
    book.credit = imprint.find_credit(document.get_metadata_value("Author"), blocks)
    set_licence(book, "")
    set_language(book, [])
    book.skipped += [
        Skipped(f"Page {number}", "The page is a picture: any text on it was not read.")
        for number in scans
        if number not in (1, len(pages))  # the covers
    ]
    book.skipped += [
        Skipped(f"Page {page.number}", "Text that runs sideways on the page was not read.")
        for page in pages
        if page.sideways > LABEL_CHARACTERS
    ]
    return book


def _add_pictured_text(book: Book) -> None:
    """A table or formula that is shown as a picture can still be searched and recommended."""
    for section in book.sections:
        for index, passage in enumerate(section.passages):
            if passage.kind in ("table", "formula"):
                words = [*parse_html(passage.html).xpath(".//img/@alt"), passage.text]
                section.passages[index] = replace(passage, text=" ".join(words).strip())
