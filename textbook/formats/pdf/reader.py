"""Opens a PDF, refuses one that cannot be read, and runs the steps in order."""

from contextlib import closing
from dataclasses import replace
from pathlib import PurePosixPath

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textbook.errors import Refusal
from textbook.formats.data import Book, Skipped
from textbook.formats.markup import parse_html
from textbook.formats.media import Media, media_name
from textbook.formats.outline import build_book
from textbook.formats.pdf import contents, imprint
from textbook.formats.pdf.crops import crop
from textbook.formats.pdf.headings import find_titles
from textbook.formats.pdf.hyphens import Spelling
from textbook.formats.pdf.layout import lay_out, read_page
from textbook.formats.pdf.levels import settle_levels
from textbook.formats.pdf.markup import Writer
from textbook.formats.pdf.page import Page, Picture, find_body
from textbook.formats.pdf.stream import stream
from textbook.language import guess_language
from textbook.progress import Progress

MAX_PAGES = 3000


def read_pdf(data: bytes, name: str, progress: Progress) -> Book:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            book = _read(document, name, progress)
    except pdfium.PdfiumError as error:
        raise Refusal(f"{name} {_complaint(error)}") from error
    book.original = media_name(data, "pdf")
    book.media[book.original] = data
    return book


def _complaint(error: pdfium.PdfiumError) -> str:
    if error.err_code == raw.FPDF_ERR_PASSWORD:
        return "is locked with a password. Save a copy without one, and import that."
    if error.err_code == raw.FPDF_ERR_SECURITY:
        return "is locked with DRM, so its text cannot be read. Ask its publisher for an open copy."
    return "is a damaged or incomplete PDF. Download or export it again."


def _read(document: pdfium.PdfDocument, name: str, progress: Progress) -> Book:
    pages = _read_pages(document, name, progress)
    scans = [page.number for page in pages if _is_scan(page)]
    body = find_body(pages)
    blocks = lay_out(pages, body)
    writer = Writer(body, Spelling(line.text for block in blocks for line in block.lines))
    titles = find_titles(blocks, writer)
    listed = contents.bookmarked(contents.read_bookmarks(document), titles, blocks, writer)
    titles = settle_levels(titles, listed or contents.printed_contents(titles, blocks, writer))
    media = Media()

    def store(picture: Picture, page: int) -> str | None:
        progress("Copying the figures", page / len(pages))
        return media.add(crop(document, page, picture.box, body.size), f"Page {page}")

    items = list(stream(blocks, titles, writer, store))
    title = imprint.find_title(document.get_metadata_value("Title"), titles)
    book = build_book(items, media, title or PurePosixPath(name).stem, progress)
    _add_pictured_text(book)
    book.credit = imprint.find_credit(document.get_metadata_value("Author"), blocks)
    book.licence = imprint.find_licence(
        " ".join(writer.plain(b.lines) for b in blocks if b.page <= imprint.FIRST_PAGES)
    )
    book.language = guess_language(" ".join(section.text for section in book.body))
    book.skipped += [
        Skipped(f"Page {number}", "The page is a picture: any text on it was not read.")
        for number in scans
        if number not in (1, len(pages))  # the covers
    ]
    return book


def _read_pages(document: pdfium.PdfDocument, name: str, progress: Progress) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise Refusal(f"{name} has {len(document):,} pages; the limit is {MAX_PAGES:,}.")
    pages = []
    for index in range(len(document)):
        progress("Reading the pages", index / len(document))
        pages.append(read_page(document, index))
    if sum(map(_is_scan, pages)) > len(pages) / 2 or not any(page.lines for page in pages):
        raise Refusal(
            f"{name} is scanned or has no text: its pages are only pictures. "
            "Run it through text recognition (OCR) first, or import the book in another format."
        )
    return pages


def _is_scan(page: Page) -> bool:
    """A library's stamp or a page number on a scan does not make it text."""
    pictured = sum(s.box.width * s.box.height for s in page.shapes if s.kind == "bitmap")
    letters = sum(len(line.text) for line in page.lines)
    return pictured > 0.6 * page.box.width * page.box.height and letters < 100


def _add_pictured_text(book: Book) -> None:
    """A table or formula that is shown as a picture can still be searched and recommended."""
    for section in book.sections:
        for index, passage in enumerate(section.passages):
            if passage.kind in ("table", "formula"):
                words = [*parse_html(passage.html).xpath(".//img/@alt"), passage.text]
                section.passages[index] = replace(passage, text=" ".join(words).strip())
