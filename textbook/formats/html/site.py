"""The order of a site's pages: by its contents list, its "next" links, or its file names."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache

from lxml.html import HtmlElement

from textbook.formats.addresses import OUTSIDE, join, reading_order
from textbook.formats.html.contents import Entry
from textbook.formats.html.page import Page, link_share
from textbook.formats.html.styles import Styles, label_before
from textbook.formats.markup import plain_text
from textbook.formats.source import Source

HOME = re.compile(r"(?:index|default|home)(?:\.\w+)+$", re.I)
CONTENTS = re.compile(r"(?:toc|(?:table.?of.?)?contents)\.\w+$", re.I)
LISTS = ("ul", "ol", "dl")


class Site:
    def __init__(self, pages: dict[str, Page], source: Source) -> None:
        self.pages, self._source, self._styles = pages, source, Styles(source)
        self.home = min(pages, key=self._homeliness)

    def contents(self) -> list[Entry]:
        """One entry for each page, in reading order."""
        starts = [self.home, *filter(lambda n: CONTENTS.match(posixpath.basename(n)), self.pages)]
        lists = [self._listed(name, root) for name in starts for root in self._regions(name)]
        fullest = max(len(entries) for entries in lists)
        entries = next(entries for entries in lists if len(entries) >= 0.8 * fullest)
        listed = len(entries) > 1
        entries = entries if listed else []
        if self.home not in {entry.file for entry in entries}:
            entries.insert(0, self._entry(self.home))
            entries[0].matter = "front" if listed else None
        seen = {entry.file for entry in entries} | set(starts)
        entries = list(self._with_linked_pages(entries, seen))
        rest = [self._entry(name) for name in sorted(self.pages.keys() - seen, key=reading_order)]
        for entry in rest if listed and len(rest) < len(entries) / 2 else ():
            entry.matter = "back"
        return entries + rest

    def _homeliness(self, name: str) -> tuple[int, bool, bool, list[str]]:
        base = posixpath.basename(name)
        return name.count("/"), not HOME.match(base), not CONTENTS.match(base), reading_order(name)

    def _regions(self, name: str) -> list[HtmlElement]:
        """A page's own list is preferred to a menu that holds little more."""
        body = self.pages[name].body
        return [*body.xpath(".//main | .//*[@role='main']")[:1], body]

    def _entry(self, name: str, depth: int = 1) -> Entry:
        page = self.pages[name]
        heading = next(map(plain_text, self._regions(name)[0].iter("h1", "h2")), "")
        return Entry(depth, heading or page.title or posixpath.splitext(name)[0], name)

    def _with_linked_pages(self, entries: list[Entry], seen: set[str]) -> Iterator[Entry]:
        """Each entry, then the unseen pages that its page lists or calls next."""
        waiting = entries[::-1]
        while waiting:
            entry = waiting.pop()
            yield entry
            page = self.pages[entry.file]
            own = self._listed(entry.file, self._regions(entry.file)[0])
            found = [child for child in own if child.file not in seen]
            for child in found:
                child.depth += 0 if entry.file == self.home else entry.depth
            hrefs = page.root.xpath(".//*[@rel='next' or @accesskey='n']/@href")
            after = self._page_at(entry.file, hrefs[0]) if hrefs else None
            if not found and after and after not in seen:
                found = [self._entry(after, entry.depth)]
            seen.update(child.file for child in found)
            waiting += found[::-1]

    def _listed(self, name: str, root: HtmlElement) -> list[Entry]:
        entries: list[Entry] = []
        files: set[str] = set()
        path: list[int] = []  # the nesting of each entry above this one
        groups: set[HtmlElement] = set()
        share_of = cache(link_share)
        sheets = self._styles.of(self.pages[name])
        for link in root.iterfind(".//a[@href]"):
            line = next(link.iterancestors("li", "dt", "td", "p", "div", "h2", "h3", "body"))
            file = self._page_at(name, link.get("href"))
            within = link.get("href")[:1] in "#" or (file == name and line.tag not in ("li", "dt"))
            if not file or file in files or within or not _is_contents_line(link, line, share_of):
                continue
            files.add(file)
            lines = [(group, title) for group, title in _groups(line) if group not in groups]
            groups.update(group for group, _ in lines)
            for item, title in (*lines, (line, label_before(line, sheets) + plain_text(link))):
                nesting = sum(1 for _ in item.iterancestors(*LISTS))
                path = [*(outer for outer in path if outer < nesting), nesting]
                entries.append(Entry(len(path), title, file))
        return entries

    def _page_at(self, base: str, href: str) -> str | None:
        if OUTSIDE.match(href):
            return None
        path = join(base, href)
        for candidate in (path, f"{path}/index.html", f"{path}.html"):
            if (name := self._source.resolve("", candidate)) in self.pages:
                return name
        return None


def _is_contents_line(
    link: HtmlElement, line: HtmlElement, share_of: Callable[[HtmlElement], float]
) -> bool:
    turns_page = link.get("accesskey") or link.get("rel") in ("next", "prev", "up")
    title = plain_text(link)
    if turns_page or not title or title.casefold().strip("«»<>←→ ") in ("next", "previous", "home"):
        return False
    if line.tag in ("li", "dt"):
        return line.text_content().find(link.text_content().strip()) < 40 + len(line.text or "")
    return share_of(line) > 0.8


def _groups(line: HtmlElement) -> list[tuple[HtmlElement, str]]:
    """The list items around a line that name a group of pages and link to none."""
    groups = []
    for item in line.iterancestors("li"):
        own = [child for child in item if next(child.iter(*LISTS), None) is None]
        hrefs = [href for child in own for href in child.xpath("descendant-or-self::a/@href")]
        title = " ".join([item.text or "", *map(plain_text, own)]).strip()
        if title and not any(href.strip("#") for href in hrefs):
            groups.append((item, title))
    return groups[::-1]
