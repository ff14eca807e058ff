"""Opens a PDF and reads its pages, or refuses it with the reason."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textbook.errors import Refusal
from textbook.formats.pdf.page import Box, Page
from textbook.formats.pdf.shapes import read_shapes
from textbook.formats.pdf.text import join_words
from textbook.formats.pdf.words import Characters, read_words
from textbook.progress import Progress

MAX_PAGES = 3000
MAX_PAGE_CHARACTERS = 60_000
MAX_CHARACTERS = 15_000_000

COMPLAINTS = {
    raw.FPDF_ERR_PASSWORD: "is locked with a password. Save a copy without one, and import that.",
    raw.FPDF_ERR_SECURITY: "is locked with DRM. Ask its publisher for a copy that is not.",
}
DAMAGED = "is a damaged or incomplete PDF. Download or export it again."
REMEDY = "Run it through text recognition (OCR) first, or import the book in another format."


@contextmanager
def opened(data: bytes, name: str) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        raise Refusal(f"{name} {COMPLAINTS.get(error.err_code, DAMAGED)}") from error
    except UnicodeDecodeError as error:  # in a bookmark or a property
        raise Refusal(f"{name} {DAMAGED}") from error


def read_pages(document: pdfium.PdfDocument, name: str, progress: Progress) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise Refusal(f"{name} has {len(document):,} pages; the limit is {MAX_PAGES:,}.")
    pages, characters = [], 0
    for index in range(len(document)):
        progress("Reading the pages", index / len(document))
        with closing(document[index]) as page:
            text, view, paper = page.get_textpage(), _view(page), Box(0, 0, *page.get_size())
            characters += text.count_chars()
            if text.count_chars() > MAX_PAGE_CHARACTERS or characters > MAX_CHARACTERS:
                raise Refusal(
                    f"{name} passes the limit of {MAX_PAGE_CHARACTERS:,} characters on a page "
                    f"or {MAX_CHARACTERS:,} in all, on page {index + 1}."
                )
            letters = Characters(text, view)
            lines = join_words(read_words(letters), paper)
            shapes = read_shapes(page, view, paper)
            pages.append(Page(index + 1, paper, lines, shapes, letters.sideways))
    return pages


def _view(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """Turns the file's coordinates into those of the page as shown, cropped and turned."""
    left, bottom, right, top = page.get_bbox()
    matrices = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*matrices[page.get_rotation()])


def find_scans(pages: list[Page]) -> list[int]:
    """The pages that are a picture, with no text but a library's stamp or a page number."""
    texts = [[re.sub(r"\d", "", line.text) for line in page.lines] for page in pages]
    printed = Counter(text for own in texts for text in set(own))
    scans = []
    for page, own in zip(pages, texts, strict=True):
        pictured = sum(s.box.width * s.box.height for s in page.shapes if s.kind == "bitmap")
        letters = sum(len(text) for text in own if printed[text] <= max(1, len(pages) / 2))
        if pictured > 0.5 * page.box.width * page.box.height and letters < 20:
            scans.append(page.number)
    return scans


def check_legible(pages: list[Page], scans: list[int], name: str) -> None:
    sample = "".join(line.text for page in pages for line in page.lines[:5]).replace(" ", "")
    if len(scans) > len(pages) / 2 or not sample:
        raise Refusal(f"{name} is scanned or has no text, only pictures of it. {REMEDY}")
    if sum(map(str.isalpha, sample)) < 0.3 * len(sample.replace(".", "")):
        raise Refusal(f"The fonts in {name} do not say which letters they show. {REMEDY}")
