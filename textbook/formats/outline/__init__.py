"""From a flat stream of headings and blocks to a book. Every reader ends here:

    items = [File(name), *split_html(source.text(name))]
    book = build_book(items, Media(source), title="...")

A reader writes plain, unsanitised HTML, with links and pictures addressed as its source has
them. `build_book` finds the chapters, resolves both, sanitises, and collects the terms.
"""

from textbook.formats.outline.build import build_book
from textbook.formats.outline.stream import Block, File, Heading, Item, lift_title, split_html
from textbook.formats.outline.titles import matter_of, slugify

__all__ = [
    "Block",
    "File",
    "Heading",
    "Item",
    "build_book",
    "lift_title",
    "matter_of",
    "slugify",
    "split_html",
]
