"""Markdown books: one file, a folder of them, or an mdBook, Quarto or Jupyter Book project."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from textbook.formats.data import Book
from textbook.formats.languages import set_language
from textbook.formats.licences import licence_url
from textbook.formats.markdown.context import Context
from textbook.formats.markdown.files import SUFFIXES, is_prose
from textbook.formats.markdown.page import Page, read_page
from textbook.formats.markdown.projects import Entry, Project, find_project
from textbook.formats.markdown.references import fill_references, read_bibliography
from textbook.formats.media import Media
from textbook.formats.outline import File, Heading, Item, build_book, lift_title
from textbook.formats.source import Source
from textbook.progress import Progress, silent


def detect(source: Source) -> bool:
    if source.single:
        return is_prose(source, source.single)
    return bool(source.ending(*SUFFIXES))


def read(source: Source, progress: Progress = silent) -> Book:
    project = find_project(source)
    context = Context(source, project.dialect, read_bibliography(source))
    pages: dict[str, Page] = {}
    for done, entry in enumerate(project.entries):
        progress("Reading the pages", done / len(project.entries))
        if entry.file:
            pages[entry.file] = read_page(entry.file, context)
    if project.dialect == "plain":
        about, items = _as_written(list(pages.values()))
    else:
        about, items = project.about, list(_as_listed(project, pages))
    items = [*project.skipped, *context.skipped, *fill_references(items, context)]
    first = next((item.title for item in items if isinstance(item, Heading)), "")
    alone = sum(isinstance(item, Heading) for item in items) == 1
    named = first if alone or project.dialect == "myst" else _title_from(source.path.name)
    book = build_book(items, Media(source), _words(about, "title") or named, progress)
    book.language = _words(about, "language", "lang")
    if not book.language:
        set_language(book, [])
    book.licence = _words(about, "licence", "license")
    book.licence_url = licence_url(book.licence)
    book.credit = _words(about, "credit", "author", "authors")
    return book


def _as_written(pages: list[Page]) -> tuple[dict, list[Item]]:
    """With no list of contents, the headings are the outline."""
    about = {key: value for page in reversed(pages) for key, value in page.about.items()}
    if len(pages) == 1:
        title, lifted = lift_title(pages[0].items)
        given = _words(about, "title")
        if title and given.casefold().startswith(title.casefold() if given else ""):
            return {**about, "title": given or title}, [File(pages[0].file), *lifted]
        return about, [File(pages[0].file), *pages[0].items]
    titled = [page for page in pages if page.about.get("title") and not page.has_title]
    if len(titled) > 1:  # then each names its page, and none the book
        about["title"] = next((p.about.get("title") for p in pages if p.has_title), "")
    untitled = not any(page.has_title for page in pages)
    items: list[Item] = []
    for page in pages:
        items.append(File(page.file))
        if not page.has_title and page.items and (untitled or len(titled) > 1):
            own = _words(page.about, "title") if len(titled) > 1 else ""
            items.append(Heading(1, own or _title_from(page.file)))
        if page.file.lower() == "readme.md" and page.has_title:
            heading = next(item for item in page.items if isinstance(item, Heading))
            heading.matter, about["title"] = "front", about.get("title") or heading.title
        items += page.items
    return about, items


def _as_listed(project: Project, pages: dict[str, Page]) -> Iterator[Item]:
    """Where the list nests, each page is a section. Where it is flat, the headings are."""
    nested = any(entry.depth for entry in project.entries)
    for entry in project.entries:
        page = pages.get(entry.file) or Page("", {}, [])
        title, rest = _title_of(entry, page)
        if entry.file:
            yield File(entry.file)
        if not entry.depth:
            yield replace(title, level=1, matter=entry.matter, part=False)
        if nested and entry.file:
            key = re.sub(
                r"(/(index|readme))?\.\w+$", "", entry.file.removeprefix(project.folder), flags=re.I
            )
            yield replace(title, level=2, key=key)
        for item in rest:
            if isinstance(item, Heading):
                item = replace(item, level=item.level + 2 if nested else max(item.level, 2))
            yield item


def _title_of(entry: Entry, page: Page) -> tuple[Heading, list[Item]]:
    """The page's title, and the page without it."""
    first = next((item for item in page.items if isinstance(item, Heading)), None)
    given = entry.title or _words(page.about, "title")
    if first and (first.level == 1 or (first is page.items[0] and given in ("", first.title))):
        title = replace(first, title=given or first.title)
        return title, [item for item in page.items if item is not first]
    return Heading(1, given or _title_from(entry.file)), page.items


def _title_from(filename: str) -> str:
    stem = posixpath.splitext(posixpath.basename(filename))[0]
    words = " ".join(re.split(r"[-_ ]+", re.sub(r"^\d+[-_. ]+", "", stem)))
    return words[:1].upper() + words[1:]


def _words(about: dict, *keys: str) -> str:
    """The first of these settings, which may be a list of names or of records with a name."""
    value = next((about[key] for key in keys if about.get(key)), "")
    values = value if isinstance(value, list) else [value]
    names = [v.get("name") or v.get("text") if isinstance(v, dict) else v for v in values]
    return ", ".join(name.strip() for name in names if isinstance(name, str))
