"""Reads a book in any format.

To add a format, write a module with `detect(source) -> bool` and
`read(source, progress) -> Book`, and name it in `READERS`.
"""

from importlib import import_module
from pathlib import Path

from textbook.errors import Refusal
from textbook.formats.data import Book
from textbook.formats.languages import check_language
from textbook.formats.source import Source
from textbook.formats.storable import drop_nuls
from textbook.progress import Progress, silent

READERS = ("cnxml", "pretext", "epub", "docx", "pdf", "html", "markdown")  # asked in this order


class SeveralBooks(Refusal):
    """The upload holds several books. `choices` maps each one's slug to its title."""

    def __init__(self, message: str, choices: dict[str, str]) -> None:
        super().__init__(message)
        self.choices = choices


def read_book(path: Path, collection: str | None = None, progress: Progress = silent) -> Book:
    """`collection` picks one book, by its slug, from an OpenStax repository of several."""
    with Source(path) as source:
        book = drop_nuls(_read(source, collection, progress))
    if not any(section.words for section in book.sections):
        raise Refusal(f"{path.name} has no text to read.")
    check_language(book)
    return book


def _read(source: Source, collection: str | None, progress: Progress) -> Book:
    if not any(source.size(name) for name in source.names):
        raise Refusal(f"{source.path.name} is empty.")
    for name in READERS:
        reader = import_module(f"textbook.formats.{name}")
        if not reader.detect(source):
            continue
        if name == "cnxml":
            return reader.read(source, progress, collection)
        if collection:
            raise Refusal(f"{source.path.name} is one book, so it has no collection to choose.")
        return reader.read(source, progress)
    raise Refusal(
        f"{source.path.name} is not a book in a format that Reread reads: EPUB, PDF, Word (.docx), "
        "HTML, Markdown, PreTeXt or OpenStax CNXML."
    )
