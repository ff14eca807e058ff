"""Reads EPUB 2 and 3."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import unquote

from lxml.etree import _Element

from textbook.errors import Refusal
from textbook.formats.addresses import join
from textbook.formats.data import Book, Skipped
from textbook.formats.html.assemble import assemble_book, tidy_pages
from textbook.formats.html.contents import Entry
from textbook.formats.html.page import Page, load_page, roles
from textbook.formats.languages import set_language
from textbook.formats.licences import set_licence
from textbook.formats.markup import parse_html, plain_text
from textbook.formats.media import Media
from textbook.formats.source import Source
from textbook.progress import Progress, silent

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"
FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
FONTS = (".otf", ".ttf", ".woff", ".woff2")
CONTENTS_PAGE = re.compile(r"(?:^|/)(?:nav|toc)\.\w+$", re.I)
GUIDE_ROLES = {  # EPUB 2's names for what EPUB 3 writes in `epub:type`
    "title-page": "titlepage",
    "acknowledgements": "acknowledgments",
    "notes": "endnotes",
}


def detect(source: Source) -> bool:
    return CONTAINER in source or ("mimetype" in source and bool(source.ending(".opf")))


def read(source: Source, progress: Progress = silent) -> Book:
    _refuse_if_locked(source)
    package = _Package(source)
    media = Media(source)
    pages = list(package.pages(media.skipped))
    if not pages:
        raise Refusal(f"{source.path.name} is a damaged EPUB: none of its pages is in the file.")
    media.skipped += package.list_strays(pages)
    entries = package.contents()
    package.mark_landmarks(pages, entries)
    languages = package.metadata("language") + [page.language for page in pages]
    tidy_pages(pages, source, progress)
    title = next(iter(package.metadata("title")), source.path.stem)
    book = assemble_book(pages, entries, media, title, progress)
    book.credit = ", ".join(package.metadata("creator") or package.metadata("publisher"))
    set_language(book, languages)
    set_licence(book, package.rights())
    terms = (line for line in package.metadata("rights") if re.search("(?i)licen|domain", line))
    book.licence = book.licence or next(terms, "")[:200]
    return book


def _refuse_if_locked(source: Source) -> None:
    entries = source.xml(ENCRYPTION).iter("{*}EncryptedData") if ENCRYPTION in source else ()
    for entry in entries:
        method = _attribute(entry, "{*}EncryptionMethod", "Algorithm")
        name = _attribute(entry, ".//{*}CipherReference", "URI")
        if method not in FONT_OBFUSCATION and not name.lower().endswith(FONTS):
            raise Refusal(
                f"{source.path.name} is locked with DRM, so its text cannot be read. "
                "Ask the publisher for a copy without DRM."
            )


class _Package:
    """The OPF file, which lists the book's files and their order."""

    def __init__(self, source: Source) -> None:
        self.source = source
        stated = CONTAINER in source and _attribute(
            source.xml(CONTAINER), ".//{*}rootfile", "full-path"
        )
        name = (stated and source.resolve("", stated)) or next(iter(source.ending(".opf")), "")
        if not name:
            raise Refusal(f"{source.path.name} is a damaged EPUB: it has no list of its pages.")
        self.name, self.root = name, source.xml(name)
        self.items = {item.get("id"): item for item in self.root.iterfind("{*}manifest/{*}item")}
        navs = [i for i in self.items.values() if "nav" in i.get("properties", "").split()]
        nav = self._file(navs[0]) if navs else None
        self.nav = load_page(source, nav) if nav else None

    def metadata(self, name: str) -> list[str]:
        found = (_text(element) for element in self.root.iterfind(f"{{*}}metadata//{{*}}{name}"))
        return list(dict.fromkeys(filter(None, found)))

    def rights(self) -> str:
        links = [link.get("href", "") for link in self.root.iterfind("{*}metadata/{*}link")]
        return " ".join(self.metadata("rights") + self.metadata("meta") + links)

    def pages(self, skipped: list[Skipped]) -> Iterator[Page]:
        for idref in dict.fromkeys(r.get("idref") for r in self.root.iterfind("{*}spine/*")):
            item = self.items.get(idref)
            name = None if item is None else self._file(item)
            if item is None or name is None:
                where = idref if item is None else item.get("href")
                skipped.append(Skipped(where or "", "The EPUB lists this page but lacks it."))
            elif item.get("media-type", "").startswith("image/"):
                page = Page(name, parse_html("<img>"))
                page.body[0].set("src", name.rpartition("/")[2])
                yield page
            else:
                yield load_page(self.source, name)

    def list_strays(self, pages: list[Page]) -> list[Skipped]:
        """The pages that are neither read nor a contents list, which EPUB 2 does not mark."""
        read = {page.name for page in (*pages, self.nav) if page}
        return [
            Skipped(name, "The page is not in the EPUB's reading order.")
            for name in self.source.ending(".xhtml", ".html", ".htm")
            if name not in read and not CONTENTS_PAGE.search(name)
        ]

    def contents(self) -> list[Entry]:
        """From the navigation page or the older NCX, whichever lists more."""
        entries = max(list(self._nav_entries()), list(self._ncx_entries()), key=len)
        repeats = groupby(entries, lambda entry: (entry.title, entry.file, entry.id))
        return [next(same) for _, same in repeats]

    def mark_landmarks(self, pages: list[Page], entries: list[Entry]) -> None:
        """Pass on what the guide or the landmarks call whole pages, and where the body starts."""
        marks = [(self.name, r, {r.get("type", "")}) for r in self.root.iterfind("{*}guide/*")]
        if self.nav:
            marks += [(self.nav.name, a, roles(a)) for a in self.nav.body.iter("a") if roles(a)]
        places = {page.name: place for place, page in enumerate(pages)}
        for base, link, names in marks:
            href = link.get("href", "")
            place = places.get(self.source.resolve(base, href) or "")
            if place is None:
                continue
            if names & {"text", "bodymatter"} and place < len(pages) / 3:
                for entry in entries:
                    entry.matter = "front" if places.get(entry.file, place) < place else None
            elif "#" not in href:
                body = pages[place].body
                names = {GUIDE_ROLES.get(name, name) for name in names}
                body.set("data-type", " ".join([body.get("data-type", ""), *names]))

    def _nav_entries(self) -> Iterator[Entry]:
        navs = list(self.nav.body.iter("nav")) if self.nav else []
        if not self.nav or not navs:
            return
        toc = next((nav for nav in navs if "toc" in roles(nav)), navs[0])
        for item in toc.iter("li"):
            link = item.find(".//a[@href]")
            if link is not None:
                own = next(link.iterancestors("li")) is item
                title = (
                    plain_text(link) if own else (item.text or "").strip() or plain_text(item[0])
                )
                depth = 1 + sum(1 for _ in item.iterancestors("li"))
                yield self._entry(depth, title, self.nav.name, link.get("href"))

    def _ncx_entries(self) -> Iterator[Entry]:
        for name in self.source.ending(".ncx")[:1]:
            try:
                ncx = self.source.xml(name)
            except Refusal:  # the headings will do
                return
            for point in ncx.iter("{*}navPoint"):
                depth = 1 + sum(1 for _ in point.iterancestors("{*}navPoint"))
                title = " ".join(point.findtext("{*}navLabel/{*}text", "").split())
                yield self._entry(depth, title, name, _attribute(point, "{*}content", "src"))

    def _entry(self, depth: int, title: str, base: str, href: str) -> Entry:
        file = self.source.resolve(base, href) or join(base, href)
        return Entry(depth, title, file, unquote(href.partition("#")[2]))

    def _file(self, item: _Element) -> str | None:
        return self.source.resolve(self.name, item.get("href") or "missing")


def _attribute(parent: _Element, path: str, name: str) -> str:
    element = parent.find(path)
    return "" if element is None else element.get(name, "")


def _text(element: _Element) -> str:
    return " ".join((element.text or "").split())
