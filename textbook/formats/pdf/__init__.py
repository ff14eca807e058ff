"""Reads a PDF, which holds only marks on pages, back into the book that they were printed from.

document                      each page's lines (words, text) and shapes, from PDFium
layout                        furniture out; drawings, columns, displays; then blocks
headings, contents, levels    the outline
stream                        blocks as HTML (markup, lists, hyphens) and as pictures (crops)
"""

import re

from textbook.formats.data import Book
from textbook.formats.source import Source
from textbook.progress import Progress, silent

SIGNATURE = re.compile(
    rb"%PDF-|.*%PDF-\d\.\d\s+(%|\d+ 0 obj)", re.S
)  # a download may put bytes first


def detect(source: Source) -> bool:
    return bool(source.single) and bool(SIGNATURE.match(source.head(source.names[0], 1024)))


def read(source: Source, progress: Progress = silent) -> Book:
    from textbook.formats.pdf.reader import read_pdf  # PDFium loads only for a PDF

    name = source.names[0]
    return read_pdf(source.read(name), name, progress)
