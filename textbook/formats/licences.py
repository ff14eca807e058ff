"""A book's licence, from what it declares and what its copyright page says."""

import re

from textbook.formats.data import Book
from textbook.formats.outline.titles import is_imprint

ADDRESS = re.compile(r"creativecommons\.org/licenses/(by[a-z-]*)/(\d\.\d)")
NAME = re.compile(r"CC[ -](BY(?:-(?:NC|SA|ND))*)[ -](\d\.\d)", re.I)
COMMONS_NAME = re.compile(r"(?:Creative Commons Attribution|\bCC[ -]BY)([\w ,–-]{0,50}?)(\d\.\d)")
CONDITIONS = {"NC": r"non-?commercial|\bnc\b", "SA": r"share.?alike|\bsa\b", "ND": r"deriv|\bnd\b"}
NOTICE_WORDS = 300
FREE_DOCUMENTATION = "GNU Free Documentation License"


def licence_name(url: str) -> str:
    found = ADDRESS.search(url)
    return f"CC {found[1].upper()} {found[2]}" if found else ""


def licence_url(name: str) -> str:
    found = NAME.search(name)
    return f"https://creativecommons.org/licenses/{found[1].lower()}/{found[2]}/" if found else ""


def set_licence(book: Book, declared: str) -> None:
    """By the file's own statement, else by its copyright page. A preface may name others."""
    apart = [s for c in book.chapters if c.matter != "body" for s in c.sections]
    apart = [section for section in apart if is_imprint(section.title)] + [
        section for section in apart if section.words < NOTICE_WORDS
    ]
    lines = [p.html for s in apart for p in s.passages if p.kind != "figure"]
    # Where print and electronic copies have different licences, this is an electronic one.
    electronic = [line for line in lines if re.search("electronic cop|e-?book", line, re.I)]
    book.licence = next(filter(None, map(_licence, [declared, *electronic, *lines])), "")
    book.licence_url = licence_url(book.licence)


def _licence(text: str) -> str:
    if name := licence_name(text):
        return name
    if found := COMMONS_NAME.search(text):
        conditions = [c for c, words in CONDITIONS.items() if re.search(words, found[1], re.I)]
        return f"CC {'-'.join(['BY', *conditions])} {found[2]}"
    return FREE_DOCUMENTATION if FREE_DOCUMENTATION in text else ""
