"""An instructor's changes to an outline. Each gives a new `Book`, and leaves the old one as it is.

An edit names its chapter and section by title, so that it still fits the book's next edition.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeVar, cast, get_args

import msgspec

from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Matter, Section, Skipped
from textbook.formats.languages import LANGUAGE_TAG
from textbook.formats.outline import reshaping, titles

Action = Literal["rename", "language", "matter", "leave-out", "merge", "split"]
Part = TypeVar("Part", Chapter, Section)

LONGEST_TITLE = 300


class Edit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With no `section` it is about the chapter, and with no `chapter` about the book."""

    action: Action
    chapter: str = ""
    section: str = ""
    to: str = ""  # the new title, language or matter
    at: str = ""  # where a split falls: a section's title, or a passage's key or opening words

    def __str__(self) -> str:
        part = f"“{self.section or self.chapter}”" if self.chapter else "the book"
        return {
            "rename": f"Rename {part} as “{self.to}”",
            "language": f"Set the language to “{self.to}”",
            "matter": f"Make {part} {self.to} matter",
            "leave-out": f"Leave out {part}",
            "merge": f"Merge {part} into the one before",
            "split": f"Split {part}",
        }[self.action]


def name_parts(parts: Sequence[Part]) -> dict[str, Part]:
    """By title. The second of the same title is `Title [2]`."""
    seen: Counter[str] = Counter()
    named = {}
    for part in parts:
        name = title = " ".join(part.title.split()) or "Untitled"
        while name in named:
            seen[title] += 1
            name = f"{title} [{seen[title] + 1}]"
        named[name] = part
    return named


def apply_edits(book: Book, edits: Iterable[Edit]) -> Book:
    for edit in edits:
        book = _apply(book, edit)
    return book


def keep_fitting(book: Book, edits: Iterable[Edit]) -> list[Edit]:
    """Those of an earlier edition's edits that can be made to this one."""
    fitting = []
    for edit in edits:
        with suppress(Refusal):
            book = _apply(book, edit)
            fitting.append(edit)
    return fitting


def _apply(book: Book, edit: Edit) -> Book:
    if not edit.chapter:
        return _edit_book(book, edit)
    chapters = [replace(chapter, sections=list(chapter.sections)) for chapter in book.chapters]
    book = replace(book, chapters=chapters)
    place = _find(chapters, edit.chapter, "chapter")
    if edit.section:
        _edit_section(book, chapters[place], edit)
    else:
        _edit_chapter(book, place, edit)
    book.chapters = [chapter for chapter in chapters if chapter.sections]
    if not any(section.passages for section in book.body):
        raise Refusal("A book needs at least one body chapter with some text.")
    return book


def _edit_book(book: Book, edit: Edit) -> Book:
    if edit.action == "rename":
        title = _title(edit.to)
        return replace(book, title=title, slug=titles.slugify(title) or "book")
    if edit.action != "language":
        raise Refusal(f"Name the chapter for “{edit.action}”.")
    if not LANGUAGE_TAG.fullmatch(edit.to):
        raise Refusal("Give the language as a code, such as en, es or pt-BR.")
    return replace(book, language=edit.to[:3].lower() + edit.to[3:])


def _edit_chapter(book: Book, place: int, edit: Edit) -> None:
    chapter = book.chapters[place]
    match edit.action:
        case "rename":
            title = _title(edit.to)
            if chapter.sections[0].title == chapter.title:  # its opening page
                chapter.sections[0] = replace(chapter.sections[0], title=title)
            chapter.title = title
        case "matter" if edit.to in get_args(Matter):
            chapter.matter = cast(Matter, edit.to)
        case "leave-out":
            _leave_out(book, chapter, list(chapter.sections), chapter.title)
        case "merge" if place:
            book.chapters[place - 1].sections += book.chapters.pop(place).sections
        case "split" if cut := _find(chapter.sections, edit.at, "section"):
            chapter.sections, rest = chapter.sections[:cut], chapter.sections[cut:]
            title = _title(edit.to or rest[0].title)
            book.chapters.insert(place + 1, Chapter(title, chapter.matter, rest))
        case _:
            raise Refusal(f"This cannot be done: {edit}.")


def _edit_section(book: Book, chapter: Chapter, edit: Edit) -> None:
    place = _find(chapter.sections, edit.section, "section")
    section = chapter.sections[place]
    match edit.action:
        case "rename":
            chapter.sections[place] = replace(section, title=_title(edit.to))
        case "leave-out":
            chapter.opens_unnumbered &= place > 0
            _leave_out(book, chapter, [section], section.title)
        case "merge" if place:
            reshaping.merge_sections(book, chapter, place)
        case "split":
            cut = _find_passage(section, edit.at)
            opening = section.passages[cut]
            own = opening.text[:LONGEST_TITLE] if opening.kind == "heading" else ""
            title = _title(edit.to or own or f"{section.title[:200]}, continued")
            reshaping.split_section(book, chapter, place, cut, title)
        case _:
            raise Refusal(f"This cannot be done: {edit}.")


def _leave_out(book: Book, chapter: Chapter, sections: list[Section], title: str) -> None:
    reshaping.drop_sections(book, chapter, {section.key for section in sections})
    book.skipped = [*book.skipped, Skipped(title, "It was left out of the outline.")]


def _find(parts: Sequence[Part], name: str, noun: str) -> int:
    names = list(name_parts(parts))
    if name not in names:
        raise Refusal(f"The outline has no {noun} “{name}”.")
    return names.index(name)


def _find_passage(section: Section, at: str) -> int:
    for place, passage in enumerate(section.passages):
        if place and at and (passage.key == at or passage.text.startswith(at)):
            return place
    raise Refusal(f"No passage of “{section.title}” after its first begins with “{at}”.")


def _title(text: str) -> str:
    title = " ".join(text.replace("\0", "").split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise Refusal(f"A title needs from 1 to {LONGEST_TITLE} characters.")
    return title
