"""Joins a contents list to the pages' own headings. The list ranks what it names, and the
headings fill in what it leaves out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from lxml.html import HtmlElement
from rapidfuzz import fuzz

from textbook.formats.data import Matter
from textbook.formats.html.page import Page, roles
from textbook.formats.markup import HEADINGS, anchor_html, plain_text
from textbook.formats.outline import Block, Heading, Item, matter_of, slugify, split_html
from textbook.formats.outline.links import ID

LABEL = re.compile(
    r"(?:(?:chapter|part|unit|appendix|kapitel|teil|cap[ií]tulo|parte|chapitre|partie)\s+\w+"
    r"|\d{1,3}|[IVX]+)[.:]?",
    re.I,
)
FRONT = {"frontmatter", "front-matter", "cover", "titlepage", "halftitlepage", "copyright-page"}
BACK = {"backmatter", "back-matter", "appendix", "afterword", "endnotes", "rearnotes"}
APART = {
    *("preface", "foreword", "dedication", "acknowledgments", "colophon", "imprint"),
    *("bibliography", "glossary", "index", "toc"),
}
LEAD_WORDS = 40  # that may stand between an entry's target and its heading


@dataclass(slots=True)
class Entry:
    """One line of a contents list."""

    depth: int
    title: str
    file: str
    id: str = ""
    matter: Matter | None = None


@dataclass(slots=True, eq=False)
class Title:
    """A heading, with what the page and the contents list say of it."""

    heading: Heading
    rank: int = 0  # 1 for <h1>; 0 where only the contents list has it
    style: str = ""
    roles: set[str] = field(default_factory=set)
    ids: list[str] = field(default_factory=list)
    entry: Entry | None = None
    label: str = ""  # the title after a number that had a line of its own
    words: int = 0  # up to the next heading

    @property
    def look(self) -> tuple[int, str]:
        return self.rank, self.style

    @property
    def matter(self) -> Matter | None:
        if self.entry and self.entry.matter:
            return self.entry.matter
        return "front" if self.roles & FRONT else "back" if self.roles & BACK else None

    @property
    def names(self) -> list[str]:
        listed = self.entry.title if self.entry else ""
        return [name for name in (self.heading.title, self.label, listed) if name]


Flow = list[Item | Title]


def flow_of(page: Page) -> Flow:
    """The page's items, each heading with its facts."""
    facts: dict[str, Title] = {}
    claimed: set[HtmlElement] = set()  # an element's roles go to its first heading
    for number, element in enumerate(page.body.iter(*HEADINGS)):
        around = [e for e in (element, *element.iterancestors()) if e not in claimed]
        claimed.update(around if plain_text(element) else ())
        named = set().union(*(roles(e) - _misleading_classes(e) for e in around))
        heading = Heading(0, "", element.get("id", ""))
        ids = element.xpath(".//@id | .//@name")
        element.set("id", heading.id or f"untitled-{number}")
        style = element.get("class", "")
        facts[element.get("id")] = Title(heading, int(element.tag[1]), style, named, ids)
    return [_titled(i, facts) if isinstance(i, Heading) else i for i in split_html(page.body)]


def _misleading_classes(element: HtmlElement) -> set[str]:
    """Pressbooks calls a chapter a part, and DocBook puts every heading on a title page."""
    stated = " ".join(element.get(name, "") for name in ("epub:type", "role", "data-type"))
    return {name for name in ("part", "titlepage") if name not in stated}


def _titled(heading: Heading, facts: dict[str, Title]) -> Title:
    known = facts.pop(heading.id, None) or Title(heading, heading.level)
    heading.id, heading.level, known.heading = known.heading.id, 0, heading
    return known


def join_labels(flow: Flow) -> Flow:
    """ "Chapter 1" and the title on the next line are one heading."""
    titles = [(place, item) for place, item in enumerate(flow) if isinstance(item, Title)]
    for number, (place, label) in enumerate(titles[:-1]):
        after, name = titles[number + 1]
        if not LABEL.fullmatch(label.heading.title) or _text_between(flow, place + 1, after):
            continue
        following = titles[number + 2 : number + 30]
        stop = next((n for n, (_, t) in enumerate(following) if t.look == label.look), None)
        own_look = name.rank <= label.rank or all(t.look != name.look for _, t in following[:stop])
        if own_look and not re.match(r"\d+\.\d", name.heading.title):
            name.label = f"{label.heading.title.rstrip('.:')}: {name.heading.title}"
            name.rank, name.roles = min(name.rank, label.rank), name.roles | label.roles
            name.ids += label.ids
            flow[place] = Block(anchor_html(*label.ids))
    return flow


def attach_entries(flow: Flow, entries: list[Entry]) -> Flow:
    """Give each entry the heading that it points at, or a new one."""
    places = _places(flow)
    by_title = defaultdict(list)  # for an entry whose anchor an edit has lost
    for place, item in reversed(list(enumerate(flow))):
        if isinstance(item, Title):
            by_title[item.heading.title].append((place, item))
    added: defaultdict[int, list[Title]] = defaultdict(list)
    sharing = Counter(entry.id for entry in entries)
    for entry in reversed(entries):  # so that a section claims its heading before its chapter
        namesakes = by_title[entry.title]
        while namesakes and namesakes[-1][1].entry:
            namesakes.pop()
        if entry.id in places or namesakes:
            place = places[entry.id] if entry.id in places else namesakes[-1][0]
            sharing[entry.id] -= 1
            title = _claim(flow, place, entry, alone=not sharing[entry.id])
            title.entry = entry
            added[place].insert(0, title)
    moved = {title for titles in added.values() for title in titles}
    kept = (
        [] if isinstance(item, Title) and item in moved else [item] for item in [*flow, Block("")]
    )
    return [item for place, own in enumerate(kept) for item in (*added.get(place, ()), *own)]


def _places(flow: Flow) -> dict[str, int]:
    places = {"": 0}
    for place, item in enumerate(flow):
        if isinstance(item, Title | Block):
            for name in item.ids if isinstance(item, Title) else ID.findall(item.html):
                places.setdefault(name, place)
    return places


def _claim(flow: Flow, start: int, entry: Entry, alone: bool) -> Title:
    """A heading in other words than the entry's counts only where nothing comes before it."""
    unlike: Title | None = None
    for place, item, lead in _opening(flow, start):
        if isinstance(item, Title):
            if _alike(item.label or item.heading.title, entry.title):
                item.heading.title = _fuller(item.heading.title, entry.title)
                return item
            unlike = unlike or (None if lead else item)
        elif (text := slugify(plain_text(item.html))) and text == slugify(entry.title):
            flow[place] = Block(anchor_html(*ID.findall(item.html)))
            return Title(Heading(0, entry.title))
    if unlike and alone and matter_of(entry.title) != "front":
        unlike.heading.title = _fuller(unlike.heading.title, entry.title)
        return unlike
    return Title(Heading(0, entry.title or "Untitled"))


def _opening(flow: Flow, start: int) -> Iterator[tuple[int, Title | Block, int]]:
    """The first few unclaimed items from `start`, each with the number of words before it."""
    lead = 0
    for place, item in zip(count(start), flow[start : start + 12]):
        if lead > LEAD_WORDS or (isinstance(item, Title) and item.entry):
            return
        if isinstance(item, Title | Block):
            yield place, item, lead
            lead += 1 if isinstance(item, Title) else len(plain_text(item.html[:3000]).split())


def _alike(heading: str, entry: str) -> bool:
    return fuzz.token_set_ratio(*(slugify(t).replace("-", " ") for t in (heading, entry))) >= 85


def _fuller(heading: str, entry: str) -> str:
    if LABEL.fullmatch(heading) and entry and not LABEL.fullmatch(entry):
        return entry if _alike(heading, entry) else f"{heading.rstrip('.:')}: {entry}"
    return heading


def _text_between(flow: Flow, start: int, stop: int) -> bool:
    return any(isinstance(item, Block) and plain_text(item.html) for item in flow[start:stop])
