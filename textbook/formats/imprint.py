"""A book's language and licence, from what it declares and what it says."""

import re
from collections import Counter

from textbook.formats.data import Book, Skipped
from textbook.formats.licences import licence_name, licence_url
from textbook.formats.outline.titles import is_imprint
from textbook.language import guess_language, language

LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}", re.I)
COMMONS_NAME = re.compile(r"(?:Creative Commons Attribution|\bCC[ -]BY)([\w ,–-]{0,50}?)(\d\.\d)")
CONDITIONS = {"NC": r"non-?commercial|\bnc\b", "SA": r"share.?alike|\bsa\b", "ND": r"deriv|\bnd\b"}
NOTICE_WORDS = 300
FREE_DOCUMENTATION = "GNU Free Documentation License"


def set_language(book: Book, declared: list[str]) -> None:
    """Tools write their default language into any book, so the text decides between them."""
    tags = [tag for tag, _ in Counter(declared).most_common() if re.fullmatch(r"[\w-]{2,35}", tag)]
    text = "\n".join(section.text for section in book.body)
    found = tags[0] if tags and len(text) < 400 else guess_language(text)
    fitting = [tag for tag in tags if language(tag).code == language(found).code]
    chosen = [tag for tag in tags if language(tag).code != "en"]
    book.language = next(iter(fitting + chosen), found).replace("_", "-")


def check_language(book: Book) -> None:
    """Where the file gives something other than a code, the text decides."""
    book.language = declared = book.language.replace("_", "-")
    if not LANGUAGE_TAG.fullmatch(declared):
        set_language(book, [])
        why = f"It is no code, such as en or pt-BR. By its text, the book is in “{book.language}”."
        book.skipped.append(Skipped(f"The language “{declared[:60]}”", why))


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
