"""Moves each footnote from the foot of its page to the passage that cites it."""

import re
from itertools import takewhile
from urllib.parse import unquote

from lxml.html import HtmlElement

from textbook.formats.addresses import join
from textbook.formats.html.page import Page, empty, roles, words_in
from textbook.formats.markup import BLOCKS, HEADINGS, plain_text
from textbook.formats.outline.stream import WRAPPERS

MARK = re.compile(r"[\[(]?(\d{1,4}|[*†‡§]{1,3}|[ivx]{1,5}|[a-z])[\])]?")
HOLDERS = {"footnotes", "footnote", "endnotes", "footnote-list"}
NOTE = re.compile(r"(?:foot|end|rear)note")


def place_footnotes(page: Page) -> None:
    marks = [(a, m[1]) for a in page.body.iterfind(".//a[@href]") if (m := _mark(a, page.name))]
    if not marks:
        return
    targets = {e.get("id") or e.get("name"): e for e in page.body.xpath(".//*[@id or @name]")}
    last_after: dict[HtmlElement, HtmlElement] = {}
    placed: set[str] = set()
    for link, label in marks:
        name = _target(link)
        if name not in placed:
            parts = _note_parts(targets.get(name), link)
            if not parts:
                continue
            placed.add(name)
            note, passage = _note(parts, name, label, link), _passage_of(link)
            before = last_after.get(passage, passage)
            note.tail, before.tail = before.tail, None
            before.addnext(note)
            last_after[passage] = note
        _make_mark(link, name, label)
    if placed:
        _drop_leftovers(page.body)


def _drop_leftovers(body: HtmlElement) -> None:
    """The heading and frame that the notes stood in."""
    for holder in list(body.iter("div", "section", "aside", "p")):
        named = roles(holder)
        emptied = named & HOLDERS and words_in(holder) < 3 and holder.find(".//sup") is None
        if emptied or ("rubric" in named and NOTE.match(plain_text(holder).lower())):
            empty(holder)


def _mark(link: HtmlElement, page: str) -> re.Match[str] | None:
    href = link.get("href")
    if "#" in href and (found := MARK.fullmatch(link.text_content().strip())):
        return found if join(page, href) == page else None
    return None


def _target(link: HtmlElement) -> str:
    return unquote(link.get("href", "").partition("#")[2])


def _ids(link: HtmlElement) -> set[str]:
    return set(link.xpath("@id | @name | parent::sup/@id | parent::span/@id | */@id"))


def _note_parts(target: HtmlElement | None, link: HtmlElement) -> list[HtmlElement]:
    """The elements of the note that `link` cites: one that says so, or that links back."""
    if target is None or not link.get("href"):
        return []
    note = target if target.tag in BLOCKS else next(target.iterancestors(*BLOCKS), None)
    if note is None or note.tag == "body" or note in link.iterancestors():
        return []
    around = (note, *note.iterancestors("div", "section", "dl", "aside"))
    named = any(NOTE.search(role) for element in around for role in roles(element))
    linked_back = any(_target(back) in _ids(link) for back in note.iter("a"))
    if not (named or "noteref" in roles(link) or (linked_back and not _opens_block(link))):
        return []
    if note.tag not in ("dt", *HEADINGS):
        return [note]
    return [note, *takewhile(lambda part: part.tag != note.tag, note.itersiblings())]


def _opens_block(link: HtmlElement) -> bool:
    """A note's own number, which links back to the text, does."""
    block = next(link.iterancestors(*BLOCKS))
    first = next(filter(None, map(str.strip, block.itertext())), "")
    own = next(filter(None, map(str.strip, link.itertext())), "")
    return first.startswith(own)


def _note(parts: list[HtmlElement], name: str, label: str, link: HtmlElement) -> HtmlElement:
    note = link.makeelement("aside", {"class": "footnote", "id": name})
    for part in parts:
        hole = link.makeelement("span")
        hole.tail, part.tail = part.tail, None
        part.addprevious(hole)
        part.tag = "p" if part.tag == "p" else "div"
        part.attrib.clear()
        note.append(part)
    for inner in list(note.iter("a", "span")):
        if (inner.tag == "a" and _target(inner) in _ids(link)) or "label" in roles(inner):
            empty(inner)
        if name in (inner.get("id"), inner.get("name")):
            inner.attrib.clear()
    number = link.makeelement("sup", {"class": "footnote-mark"})
    first = next((p for p in note.iter("p") if plain_text(p)), parts[-1])
    number.text, number.tail, first.text = label, f" {first.text or ''}", None
    first.insert(0, number)
    return note


def _passage_of(link: HtmlElement) -> HtmlElement:
    blocks = list(link.iterancestors(*(BLOCKS - {"body"})))
    return next(
        (b for b in reversed(blocks) if b.tag not in WRAPPERS), blocks[0] if blocks else link
    )


def _make_mark(link: HtmlElement, name: str, label: str) -> None:
    empty(link)
    link.tag = "span" if link.getparent().tag == "sup" else "sup"
    link.set("class", "footnote-mark")
    inner = link.makeelement("a", {"href": f"#{name}"})
    inner.text = label
    link.append(inner)
