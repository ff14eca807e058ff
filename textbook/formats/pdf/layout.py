"""From a document's pages to its blocks, in reading order."""

from contextlib import closing

import pypdfium2 as pdfium

from textbook.formats.pdf.blocks import Block, add_column, mark_entries
from textbook.formats.pdf.columns import split_columns
from textbook.formats.pdf.displays import lift_displays
from textbook.formats.pdf.drawings import lift_pictures
from textbook.formats.pdf.furniture import remove_furniture
from textbook.formats.pdf.page import Body, Box, Page
from textbook.formats.pdf.shapes import read_shapes
from textbook.formats.pdf.text import read_lines


def read_page(document: pdfium.PdfDocument, index: int) -> Page:
    with closing(document[index]) as page:
        view, paper = view_of(page), Box(0, 0, *page.get_size())
        return Page(index + 1, paper, read_lines(page, view, paper), read_shapes(page, view, paper))


def view_of(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """Turns the file's coordinates into those of the page as shown, cropped and turned."""
    left, bottom, right, top = page.get_bbox()
    matrices = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*matrices[page.get_rotation()])


def lay_out(pages: list[Page], body: Body) -> list[Block]:
    remove_furniture(pages, body)
    blocks: list[Block] = []
    for page in pages:
        start = len(blocks)
        pictures = lift_pictures(page, body)
        for column in split_columns([*page.lines, *pictures], body):
            add_column(blocks, lift_displays(column, body), page.number, body)
        mark_entries(blocks[start:], body)
    return blocks
