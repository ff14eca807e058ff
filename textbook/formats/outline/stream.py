"""The items that a reader gives, in reading order, and how HTML is cut into them."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from lxml.html import HtmlElement

from textbook.formats.data import Matter, PassageKind, Question, Skipped, Term
from textbook.formats.markup import (
    BLOCKS,
    HEADINGS,
    UNREAD,
    anchor_html,
    outer_html,
    parse_html,
    plain_text,
)

WRAPPERS = {"div", "section", "article", "main", "header", "footer", "hgroup", "center", "nav"}
WHOLE = {"note", "example", "equation", "table-wrap", "footnote"}  # classes that keep a div whole


@dataclass(slots=True)
class File:
    """What follows comes from this file: its links and pictures are relative to it."""

    name: str


@dataclass(slots=True)
class Heading:
    """Outermost headings are chapters, those under them sections, and the rest stay in the text.

    Only the order of the levels counts, so gaps between them do no harm.
    """

    level: int
    title: str  # plain text
    id: str = ""  # what links call it
    page: int | None = None
    key: str = ""  # the source's lasting name for a section; else its title makes the key
    matter: Matter | None = None  # of a chapter or part; else its title and place decide
    part: bool | None = None  # whether it groups chapters; else its title decides
    html: str = ""  # the title with its formulas, for a heading that stays in the text
    minor: bool = False  # stays in the text, whatever its level


@dataclass(slots=True)
class Block:
    """One passage. A block with only an id in it passes that id to the next."""

    html: str
    page: int | None = None
    kind: PassageKind | None = None  # else its tag decides


Item = File | Heading | Block | Term | Question | Skipped
"""A term or question belongs to the section that it stands in. A question's HTML is treated
like a block's; its `key` and `text`, and its options' `text`, are filled in where empty."""


def split_html(html: str | HtmlElement) -> list[Item]:
    """The headings and blocks of a page or fragment, out of whatever wraps them."""
    return list(_split(parse_html(html) if isinstance(html, str) else html))


def lift_title(items: list[Item]) -> tuple[str, list[Item]]:
    """Take out a first heading that stands alone above all others: it is the book's title."""
    headings = [item for item in items if isinstance(item, Heading)]
    if len(headings) < 2 or any(other.level <= headings[0].level for other in headings[1:]):
        return "", items
    return headings[0].title, [item for item in items if item is not headings[0]]


def _split(parent: HtmlElement) -> Iterator[Item]:
    yield from _anchors([parent])
    loose = escape(parent.text or "", quote=False)
    for child in parent:
        wraps = _is_wrapper(child)
        if wraps or child.tag in BLOCKS:
            yield from _paragraph(loose)
            loose = ""
            yield from _split(child) if wraps else _whole(child)
        elif child.tag == "svg" or child.tag not in UNREAD:
            loose += outer_html(child)
        loose += escape(child.tail or "", quote=False)
    yield from _paragraph(loose)


def _is_wrapper(element: HtmlElement) -> bool:
    if element.tag in WRAPPERS:
        return not WHOLE.intersection(element.get("class", "").split())
    if element.tag == "p":  # libxml2 leaves it open where HTML5's newer blocks would close it
        return any(child.tag in BLOCKS for child in element)
    unknown = element.tag not in BLOCKS and element.tag not in UNREAD
    return unknown and next(element.iter("p", *HEADINGS), None) is not None


def _whole(element: HtmlElement) -> Iterator[Item]:
    if element.tag not in HEADINGS:
        yield Block(outer_html(element))
    elif title := plain_text(element):
        rich = element.find(".//math") is not None or element.find(".//code") is not None
        html = outer_html(element).partition(">")[2][: -len("</h1>")] if rich else ""
        yield Heading(int(element.tag[1]), title, element.get("id", ""), html=html)
        yield from _anchors([] if rich else list(element.iterdescendants()))
    else:
        element.tag = "p"
        yield Block(outer_html(element))


def _paragraph(html: str) -> Iterator[Block]:
    if html.strip():
        yield Block(f"<p>{html.strip()}</p>")


def _anchors(elements: list[HtmlElement]) -> Iterator[Block]:
    for element in elements:
        if name := element.get("id") or element.get("name"):
            yield Block(anchor_html(name))
