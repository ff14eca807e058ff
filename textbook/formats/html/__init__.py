"""Reads HTML: one page, or a folder or zip of pages."""

import posixpath
import re

from textbook.formats.data import Book, Skipped
from textbook.formats.html.assemble import assemble_book, tidy_pages
from textbook.formats.html.page import Page, load_page, opening_markup
from textbook.formats.html.site import Site
from textbook.formats.languages import set_language
from textbook.formats.licences import set_licence
from textbook.formats.markup import plain_text
from textbook.formats.media import Media
from textbook.formats.source import Source
from textbook.progress import Progress, silent

SUFFIXES = (".html", ".htm", ".xhtml")
OPENING = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title)\b", re.I)
MARKDOWN_PROJECTS = ("SUMMARY.md", "_quarto.yml", "_toc.yml", "myst.yml", "mkdocs.yml")
GENERATED = re.compile(
    r"(?:^|/)(?:_(?:static|modules|sources|templates)/|(?:site_libs|libs|knowl|[^/]*_files)/"
    r"|(?:404|print|search|genindex[\w-]*|py-modindex)(?:/index)?\.\w+$)"
)
COPYRIGHT = re.compile(
    r"©\s*(?:Copyright\s*)?[\d\s,–-]{4,40}([^\W\d][^\n|©]{2,120}?)(?:(?<=\w\w)\.\s|\.?$)"
)


def detect(source: Source) -> bool:
    if name := source.single:
        start = opening_markup(source, name)
        return bool(OPENING.match(start) or (source.ending(*SUFFIXES) and "<" in start))
    markdown = [n for n in source.ending(".md", ".qmd", ".rmd") if not GENERATED.search(n)]
    project = markdown and any(source.named(name) for name in MARKDOWN_PROJECTS)
    return not project and len(_page_names(source)) >= max(1, len(markdown))


def read(source: Source, progress: Progress = silent) -> Book:
    site = Site({name: load_page(source, name) for name in _page_names(source)}, source)
    home = site.pages[site.home]
    others = [page for page in site.pages.values() if page is not home]
    title = _title(home, others) or posixpath.splitext(source.path.name)[0]
    _drop_mastheads(others, title)
    if others and len(home.body.findall(".//h1")) > 1:  # it goes on to the first chapter
        _drop_mastheads([home], title)
    entries = site.contents() if others else []
    pages = [site.pages[name] for name in dict.fromkeys(e.file for e in entries)] or [home]
    languages, licence, credit = [page.language for page in pages], _licence(home), _credit(home)
    tidy_pages(pages, source, progress)
    pages, copies = _distinct(pages, home)
    book = assemble_book(pages, entries, Media(source), title, progress)
    kept = {page.name for page in pages}
    for name in source.ending(*SUFFIXES):
        if name not in kept:
            why = "It repeats another page." if name in copies else "It is not part of the text."
            book.skipped.append(Skipped(name, why))
    book.credit = credit
    set_language(book, languages)
    set_licence(book, licence)
    return book


def _page_names(source: Source) -> list[str]:
    if source.single:
        return source.names
    return [name for name in source.ending(*SUFFIXES) if not GENERATED.search(name)]


def _drop_mastheads(pages: list[Page], title: str) -> None:
    """Some sites head every page with the book's name."""
    firsts = [heading for page in pages for heading in page.body.xpath("(.//h1 | .//h2)[1]")]
    mastheads = [heading for heading in firsts if plain_text(heading) == title]
    for heading in mastheads if len(mastheads) > len(pages) / 2 else ():
        heading.drop_tree()


def _distinct(pages: list[Page], home: Page) -> tuple[list[Page], set[str]]:
    """A home page is often a copy of the first chapter."""
    text = home.body.text_content()
    if any(page is not home and page.body.text_content() == text for page in pages[:3]):
        return [page for page in pages if page is not home], {home.name}
    return pages, set()


def _title(home: Page, others: list[Page]) -> str:
    """Sites write "Page - Book" or "Book | Page": the book is what the pages share."""
    if named := home.meta("citation_book_title", "og:site_name"):
        return named[0]
    heading = next(map(plain_text, home.body.xpath(".//h1 | .//p[contains(@class, 'title')]")), "")
    pieces = re.split(r" [-–—|·»]+ ", home.title)
    shared = [p for p in pieces if 2 * sum(p in page.title for page in others) > len(others)]
    return shared[-1] if len(pieces) > 1 and shared else home.title or heading


def _licence(home: Page) -> str:
    links = home.root.xpath(".//*[@rel='license']/@href | .//footer//a/@href")
    return " ".join([*home.meta("dc.rights", "dcterms.license", "license"), *links])


def _credit(home: Page) -> str:
    if authors := home.meta("author", "citation_author", "dc.creator"):
        return ", ".join(dict.fromkeys(authors))
    if bylines := home.body.find_class("author"):
        return plain_text(bylines[0])[:200]
    lines = home.body.xpath(".//*[text()[contains(., '©')]]")
    return next((found[1] for line in lines if (found := COPYRIGHT.search(plain_text(line)))), "")
