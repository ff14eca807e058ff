"""A book's language, from what it declares and what it says."""

import re
from collections import Counter

from textbook.formats.data import Book, Skipped
from textbook.language import guess_language, language

LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}", re.I)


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
