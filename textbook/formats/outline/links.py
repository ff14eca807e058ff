"""Turns a source's own links (`other.html#id`) into `section:KEY#ANCHOR`."""

import posixpath
import re
from dataclasses import replace
from html import unescape
from urllib.parse import unquote

from lxml.html import HtmlElement

from textbook.formats.addresses import OUTSIDE, join
from textbook.formats.data import Book
from textbook.formats.outline.stream import Block, Heading
from textbook.formats.outline.tree import SectionDraft
from textbook.formats.sanitise import anchor

ID = re.compile(r"""\s(?:id|name)=["']([^"'<>]+)["']""")
SECTION_LINK = re.compile(r'<a href="section:([\w-]+)[^"]*"')


class Links:
    def __init__(self, sections: list[SectionDraft]) -> None:
        self._targets: dict[tuple[str, str], str] = {}
        self._anywhere: dict[str, str] = {}
        for section in sections:
            top = f"section:{section.key}"
            for file, item in section.items:
                self._targets.setdefault((_page(file), ""), top)
                if isinstance(item, Heading) and item.id:
                    self._add(file, item.id, f"{top}#{anchor(item.id)}" if item.title else top)
                if isinstance(item, Block | Heading):
                    for name in map(unescape, ID.findall(item.html)):
                        self._add(file, name, f"{top}#{anchor(name)}")

    def resolve(self, root: HtmlElement, file: str) -> None:
        """A link that leads nowhere becomes plain text."""
        for link in root.iter("a"):
            if name := link.get("name"):
                link.set("id", link.get("id") or name)
            href = link.get("href", "").strip()
            if target := href and (href if OUTSIDE.match(href) else self._find(file, href)):
                link.set("href", target)
            else:
                link.tag = "span"

    def _add(self, file: str, name: str, target: str) -> None:
        self._targets.setdefault((_page(file), name), target)
        self._anywhere.setdefault(name, target)

    def _find(self, file: str, href: str) -> str | None:
        page, name = _page(join(file, href)), unquote(href.partition("#")[2])
        if found := self._targets.get((page, name)):
            return found
        if href.startswith("#"):
            return self._anywhere.get(name)
        return self._targets.get((page, "")) or self._targets.get((f"{page}/index", ""))


def unlink_missing(book: Book) -> None:
    """Links to sections that turned out to be empty lose their address."""
    keys = {section.key for section in book.sections}

    def mended(html: str) -> str:
        return SECTION_LINK.sub(lambda link: link[0] if link[1] in keys else "<a", html)

    for section in book.sections:
        section.passages = [replace(p, html=mended(p.html)) for p in section.passages]
    book.questions = [
        replace(q, html=mended(q.html), explanation=mended(q.explanation)) for q in book.questions
    ]


def _page(file: str) -> str:
    """Authors link to `intro.md` as `intro.html` or `intro`, and to README as index."""
    page = re.sub(r"\.(?:x?html?|[qr]?md|markdown|ipynb)$", "", file.casefold())
    folder, name = posixpath.split(page)
    return posixpath.join(folder, "index") if name == "readme" else page
