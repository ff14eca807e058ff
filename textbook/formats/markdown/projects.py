"""Which pages a book has and in what order: by its project's list, or else by their names."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any

from textbook.errors import Refusal
from textbook.formats.addresses import reading_order
from textbook.formats.data import Matter, Skipped
from textbook.formats.markdown.context import Dialect
from textbook.formats.markdown.files import SUFFIXES, load_yaml
from textbook.formats.source import Source

SUMMARY_LINE = re.compile(r"^([ \t]*)([-*+] +|\d+\. +)?\[(.+)\]\(<?([^()<>]*)>?\)", re.M)
HOUSEKEEPING = re.compile(
    r"(licen[cs]e|copying|contributing|code.of.conduct|changelog)\b[^/]*", re.I
)


@dataclass(slots=True)
class Entry:
    file: str  # empty for a chapter whose own page is missing
    depth: int = 0
    title: str = ""
    matter: Matter | None = None


@dataclass(slots=True)
class Project:
    dialect: Dialect
    folder: str = ""
    about: dict = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def find_project(source: Source) -> Project:
    finders = {"_quarto.yml": _quarto, "_toc.yml": _jupyter_book, "SUMMARY.md": _mdbook}
    for filename, finder in finders.items():
        for listing in source.named(filename)[:1]:
            project = finder(source, listing)
            if project and _locate(project, source, listing):
                return project
    return _plain(source)


def _plain(source: Source) -> Project:
    if source.single:
        return Project("plain", entries=[Entry(source.single)])
    project = Project("plain")
    for name in sorted(source.ending(*SUFFIXES), key=reading_order):
        if HOUSEKEEPING.fullmatch(name):
            project.skipped.append(
                Skipped(name, "It is about the project, not a page of the book.")
            )
        else:
            project.entries.append(Entry(name))
    return project


def _locate(project: Project, source: Source, listing: str) -> bool:
    """Match the entries to files, and list what is missing on either side."""
    project.folder = listing.removesuffix(posixpath.basename(listing))
    entries: list[Entry] = []
    seen = {listing}
    for entry in project.entries:
        names = (source.resolve(listing, entry.file + suffix) for suffix in ("", *SUFFIXES))
        file = next(filter(None, names), "") if entry.file else ""
        if file and file not in seen and file.lower().endswith(SUFFIXES):
            seen.add(file)
            entries.append(Entry(file, entry.depth, entry.title, entry.matter))
            continue
        why = (
            "It is listed twice, or is not Markdown." if file else "The page is not in the upload."
        )
        if "://" in entry.file:
            why = "It is a link to another site, not a page."
        project.skipped.append(Skipped(f"{listing}: {entry.file or entry.title}", why))
        if not entry.depth:
            title = entry.title or posixpath.splitext(posixpath.basename(entry.file))[0]
            entries.append(Entry("", 0, title.replace("_", " "), entry.matter))
    project.entries = [
        entry
        for entry, following in zip(entries, [*entries[1:], Entry("")], strict=False)
        if entry.file or following.depth
    ]
    project.skipped += [
        Skipped(name, f"{listing} does not list it.")
        for name in source.ending(*SUFFIXES)
        if name not in seen and name.startswith(project.folder) and "/_" not in f"/{name}"
    ]
    return len(seen) > 1


def _mdbook(source: Source, listing: str) -> Project | None:
    settings = source.named("book.toml")
    if not settings and posixpath.basename(listing) != "SUMMARY.md":
        return None  # a chapter called "summary"
    project = Project("mdbook")
    if settings:
        try:
            project.about = _record(tomllib.loads(source.text(settings[0])).get("book"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise Refusal(f"{settings[0]} is broken: {error}.") from error
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", source.text(listing), flags=re.S)
    lines = SUMMARY_LINE.findall(text)
    bulleted = [place for place, line in enumerate(lines) if line[1]] or [0, len(lines)]
    indents: list[int] = []
    for place, (space, _, title, file) in enumerate(lines):
        indent = len(space.expandtabs(4))
        indents = [*(outer for outer in indents if outer < indent), indent]
        matter: Matter | None = (
            "front" if place < bulleted[0] else "back" if place > bulleted[-1] else None
        )
        project.entries.append(Entry(file, len(indents) - 1, re.sub(r"[`*\\]", "", title), matter))
    return project


def _quarto(source: Source, listing: str) -> Project:
    settings = load_yaml(source.text(listing), listing)
    book = _record(settings.get("book"))
    entries = [Entry(file) for file in _quarto_files(book.get("chapters"))]
    if len(entries) > 1 and entries[0].file.startswith("index."):
        entries[0].matter = "front"
    entries += [Entry(file, matter="back") for file in _quarto_files(book.get("appendices"))]
    return Project("quarto", about={**settings, **book}, entries=entries)


def _quarto_files(chapters: Any) -> Iterator[str]:
    for chapter in chapters if isinstance(chapters, list) else ():
        if isinstance(chapter, str):
            yield from filter(None, [chapter.strip("-")])
        else:
            yield from _quarto_files(_record(chapter).get("chapters"))
            yield from _quarto_files([_record(chapter).get(key, "") for key in ("href", "file")])


def _jupyter_book(source: Source, listing: str) -> Project:
    contents = load_yaml(source.text(listing), listing)
    config = source.resolve(listing, "_config.yml")
    about = load_yaml(source.text(config), config) if config else {}
    entries = [Entry(str(contents.get("root", "")), matter="front")]
    entries += _jupyter_entries(contents, 0, source, listing)
    return Project("myst", about=about, entries=entries)


def _jupyter_entries(parent: dict, depth: int, source: Source, listing: str) -> Iterator[Entry]:
    for key in ("parts", "subtrees", "chapters", "sections", "entries"):
        for child in map(_record, parent[key]) if isinstance(parent.get(key), list) else ():
            name, pattern = child.get("file") or child.get("url"), child.get("glob")
            if isinstance(name, str):
                yield Entry(name, depth, str(child.get("title", "")))
            elif isinstance(pattern, str):
                folder = listing.removesuffix("_toc.yml")
                pages = (page.removeprefix(folder) for page in source.ending(*SUFFIXES))
                yield from (Entry(page, depth) for page in pages if fnmatch(page, f"{pattern}*"))
            yield from _jupyter_entries(child, depth + bool(name), source, listing)


def _record(value: Any) -> dict:
    return value if isinstance(value, dict) else {}
