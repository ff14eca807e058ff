"""The parts of a Word file that its text refers to: links, styles and list numbering."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree
from lxml.etree import _Element

from textbook.formats.source import Source

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
LIST_TYPES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}

Format = dict[str, str]  # each property's value, such as {"b": "1", "sz": "28"}


@dataclass(frozen=True, slots=True)
class Style:
    names: tuple[str, ...]  # its own, then those of the styles that it is based on; lower case
    format: Format


@dataclass(frozen=True, slots=True)
class Marker:
    """The bullet or number of one list item."""

    level: int
    tag: str
    type: str
    number: int


def load_part(source: Source, name: str) -> _Element:
    """Empty if it is missing. Strict Open XML differs from the usual kind only in its names."""
    root = source.xml(name) if name in source else etree.Element("missing")
    for element in root.iter(f"{STRICT}*"):
        element.tag = element.tag.replace(STRICT, W)
        element.attrib.update({str(k).replace(STRICT, W): str(v) for k, v in element.items()})
    return root


def load_links(source: Source, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    links = load_part(source, f"{folder}/_rels/{name}.rels")
    return {link.get("Id", ""): link.get("Target", "") for link in links}


def format_of(properties: _Element | None) -> Format:
    if properties is None:
        return {}
    return {
        element.tag.removeprefix(W): element.get(f"{W}val") or element.get(f"{W}ascii") or "1"
        for child in properties
        for element in (child if child.tag == f"{W}numPr" else [child])
    }


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,6}", text) else default


class Styles:
    def __init__(self, root: _Element) -> None:
        self._elements = {s.get(f"{W}styleId"): s for s in root.iterfind(f"{W}style")}
        self._styles: dict[str, Style] = {}
        self.defaults = format_of(root.find(f".//{W}rPrDefault/{W}rPr"))

    def __getitem__(self, key: str) -> Style:
        if key not in self._styles:
            line = list(self._ancestry(key))
            names = tuple(format_of(style).get("name", "").lower() for style in line)
            merged: Format = {}
            for style in reversed(line):
                merged |= format_of(style.find(f"{W}pPr")) | format_of(style.find(f"{W}rPr"))
            self._styles[key] = Style(names or (key.lower(),), merged)
        return self._styles[key]

    def _ancestry(self, key: str) -> Iterator[_Element]:
        for _ in range(10):  # styles may be based on each other
            if key not in self._elements:
                return
            yield self._elements[key]
            key = format_of(self._elements[key]).get("basedOn", "")


class Numbering:
    """Counts list items as Word does, so that an interrupted list goes on where it stopped."""

    def __init__(self, root: _Element) -> None:
        kinds = {k.get(f"{W}abstractNumId"): k for k in root.iterfind(f"{W}abstractNum")}
        self._lists = {
            own.get(f"{W}numId"): (own, kinds.get(format_of(own).get("abstractNumId"), own))
            for own in root.iterfind(f"{W}num")
        }
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def next_marker(self, paragraph: Format) -> Marker | None:
        key, level = paragraph.get("numId", ""), min(number(paragraph.get("ilvl")), 8)
        if key not in self._lists:
            return None
        own, kind = self._lists[key]
        at_level = f"[@{W}ilvl='{level}']"
        rule = format_of(kind.find(f"{W}lvl{at_level}"))
        rule |= format_of(own.find(f"{W}lvlOverride{at_level}"))
        if rule.get("numFmt") == "none" or not rule.get("lvlText", "•").strip():
            return Marker(level, "", "", 0)
        start = number(rule.get("startOverride") or rule.get("start"), 1)
        counts = {at: count for at, count in self._counts[key].items() if at <= level}
        counts[level] = counts.get(level, start - 1) + 1
        self._counts[key] = counts
        form = rule.get("numFmt", "bullet")
        tag = "ul" if form == "bullet" else "ol"
        return Marker(level, tag, LIST_TYPES.get(form, ""), counts[level])
