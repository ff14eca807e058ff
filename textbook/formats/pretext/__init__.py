"""Reads PreTeXt projects, with their exercises as questions."""

import re
from collections.abc import Iterator

from lxml.etree import _Element

from textbook.errors import Refusal
from textbook.formats.data import Book, Matter
from textbook.formats.html.openings import with_opening_sections
from textbook.formats.html.page import opening_markup
from textbook.formats.languages import set_language
from textbook.formats.licences import set_licence
from textbook.formats.markup import anchor_html, plain_text
from textbook.formats.media import Media
from textbook.formats.outline import Block, Heading, Item, build_book, split_html
from textbook.formats.pretext.exercises import has_key, questions_of
from textbook.formats.pretext.includes import load_project
from textbook.formats.pretext.labels import name_of
from textbook.formats.pretext.prose import Prose
from textbook.formats.pretext.tags import PROJECTS
from textbook.formats.source import Source
from textbook.progress import Progress, silent

ROOT = re.compile(r"(?:<!DOCTYPE[^\[>]*(?:\[[^\]]*\]\s*)?>\s*)?<(?:pretext|mathbook)[\s>]")
MATTER: dict[str, Matter] = {"frontmatter": "front", "backmatter": "back"}
DIVISIONS = {  # and what each is called if it has no title
    **{tag: tag.title() for tag in ("part", "chapter", "section", "subsection", "subsubsection")},
    **{tag: tag.title() for tag in ("appendix", "preface", "dedication", "colophon", "abstract")},
    **{tag: tag.title() for tag in ("glossary", "references", "exercises", "worksheet", "handout")},
    "acknowledgement": "Acknowledgements",
    "biography": "About the author",
    "foreword": "Foreword",
    "reading-questions": "Reading questions",
    "paragraphs": "",
}
GROUPS = {"introduction", "conclusion", "subexercises", "exercisegroup", "page", "statement"}
GENERATED = {"titlepage", "index", "solutions", "notation-list", "list-of", "subtitle", "author"}


def detect(source: Source) -> bool:
    return bool(_roots(source))


def read(source: Source, progress: Progress = silent) -> Book:
    progress("Reading the project", 0)
    media = Media(source)
    root = load_project(source, _roots(source)[0], media.skipped)
    document = next(root.iterchildren("book", "article"), None)
    if document is None:
        raise Refusal(f"{source.path.name} holds no PreTeXt book or article. Are files missing?")
    prose = Prose(root, source, media.skipped)
    title = plain_text(prose.title(document)) or source.path.stem
    items = with_opening_sections(list(_items(document, prose, 1)))
    book = build_book(list(items), media, title, progress)
    authors = document.iterfind("frontmatter//author/personname")
    book.credit = ", ".join(plain_text(prose.inner(author)) for author in authors)
    language = "{http://www.w3.org/XML/1998/namespace}lang"
    set_language(book, [root.get(language, ""), document.get(language, "")])
    set_licence(book, "".join(map(prose.inner, document.iterfind("frontmatter//shortlicense"))))
    return book


def _roots(source: Source) -> list[str]:
    """The files that hold a whole work: a book before an article, and `main` before others."""
    found = []
    for name in [source.single] if source.single else source.ending(".ptx", ".xml"):
        start = opening_markup(source, name)
        if ROOT.match(start):
            found.append(("<book" not in start, "main." not in name, name.count("/"), name))
    return [name for *_, name in sorted(found)]


def _items(parent: _Element, prose: Prose, level: int, lead: str = "") -> Iterator[Item]:
    for element in parent:
        if element.tag in MATTER:
            for item in _items(element, prose, level):
                if isinstance(item, Heading):
                    item.matter = MATTER[element.tag]
                yield item
        elif element.tag in DIVISIONS:
            yield from _division(element, prose, level)
        elif element.tag == "exercisegroup":
            yield from _items(element, prose, level, prose.inner(element.find("introduction")))
        elif element.tag in GROUPS:
            yield from (
                () if lead and element.tag == "introduction" else _items(element, prose, level)
            )
        elif element.tag not in GENERATED:
            yield from _passages(element, prose, lead)


def _division(element: _Element, prose: Prose, level: int) -> Iterator[Item]:
    html = prose.title(element)
    title = plain_text(html) or DIVISIONS[element.tag]
    above = element.getparent()
    repeats = not html and above is not None and plain_text(prose.title(above)) == title
    items = list(_items(element, prose, level + 1))
    only_questions = not any(isinstance(i, Block) and plain_text(i.html) for i in items)
    within_section = next(element.iterancestors("section"), None) is not None
    if title and not repeats and not (only_questions and within_section):
        minor = element.tag == "paragraphs" or (above is not None and above.tag == "paragraphs")
        yield Heading(
            level,
            title,
            name_of(element),
            matter="back" if element.tag == "appendix" else None,
            part=element.tag == "part",
            html=html if "<" in html else "",
            minor=minor,
        )
    yield from items


def _passages(element: _Element, prose: Prose, lead: str) -> Iterator[Item]:
    """Exercises leave the text, wherever they stand, and their keys with them."""
    asked = [e for e in element.iter("exercise", "task", *PROJECTS) if _is_asked(e)]
    around = set(asked)
    outermost = [e for e in asked if around.isdisjoint(e.iterancestors())]
    questions: list[Item] = []
    for exercise in outermost:
        introductions = (
            prose.inner(a.find("introduction")) for a in exercise.iterancestors(*PROJECTS)
        )
        questions += questions_of(exercise, prose, lead + "".join(introductions))
        name = name_of(exercise)
        exercise.tag, exercise.text, exercise[:] = "asked", None, []
        questions += [Block(anchor_html(name))] if name else []
    yield from split_html(prose.html(element))
    yield from map(Block, prose.footnotes)
    prose.footnotes = []
    yield from questions


def _is_asked(element: _Element) -> bool:
    solved = element.tag in PROJECTS and bool(element.xpath(".//answer | .//solution"))
    return element.tag == "exercise" or solved or has_key(element)
