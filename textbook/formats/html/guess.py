"""Headings for a text whose author only made them large, bold or numbered."""

import re
from collections import Counter
from dataclasses import dataclass

from lxml.html import HtmlElement

from textbook.formats.html.idioms import NUMBERED_CAPTION
from textbook.formats.html.levels import CHAPTER
from textbook.formats.html.page import holds_blocks, link_share
from textbook.formats.markup import plain_text
from textbook.formats.outline import matter_of

DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2})+)\.?\s+[^\W\da-z]")
BOXES = ("table", "li", "aside", "figure", "blockquote", "dl")


@dataclass(frozen=True, slots=True)
class Line:
    element: HtmlElement
    text: str
    size: float
    bold: bool

    @property
    def look(self) -> tuple[float, bool, bool]:
        return self.size, self.bold, self.text.isupper()

    @property
    def depth(self) -> int | None:
        """What its number tells."""
        if CHAPTER.match(self.text):
            return 1
        decimal = DECIMAL.match(self.text)
        return decimal[1].count(".") + 1 if decimal else None


def guess_headings(bodies: list[HtmlElement]) -> None:
    lines = [
        _line(paragraph, text)
        for body in bodies
        for paragraph in body.iter("p", "div")
        if not holds_blocks(paragraph)
        and next(paragraph.iterancestors(*BOXES), None) is None
        and (text := plain_text(paragraph))
    ]
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    usual = max(letters, key=letters.__getitem__, default=0.0)
    headings = [line for line in lines if _is_title(line) and _stands_out(line, usual)]
    if 3 * len(headings) > 2 * len(lines):
        return
    looks = sorted({line.look for line in headings}, reverse=True)
    ranks = {look: rank for rank, look in enumerate(looks, 1)}
    top = min((ranks[line.look] for line in headings if line.depth == 1), default=1)
    numbered = {line.look: line.depth for line in reversed(headings) if line.depth}
    for line in headings:
        rank = top + line.depth - 1 if line.depth else ranks[line.look]
        if not line.depth and line.look in numbered:
            rank = top if matter_of(line.text) != "body" else max(rank, top + 1)
        line.element.tag = f"h{min(rank, 6)}"


def _line(paragraph: HtmlElement, text: str) -> Line:
    sizes = paragraph.xpath(".//*[normalize-space()]/@data-size") or [paragraph.get("data-size")]
    light = paragraph.xpath(".//text()[normalize-space()][not(ancestor::b | ancestor::strong)]")
    size = min(float(size) if re.fullmatch(r"\d+\.?\d*", size or "") else 12.0 for size in sizes)
    return Line(paragraph, text, size, "data-bold" in paragraph.attrib or not light)


def _is_title(line: Line) -> bool:
    listed = re.search(r"(?:\t|\.{3}) ?\d+$", line.element.text_content())  # in printed contents
    return (
        len(line.text) <= 110
        and not line.text.endswith((".", ",", ":", ";"))
        and any(letter.isalpha() for letter in line.text)
        and not NUMBERED_CAPTION.match(line.text)
        and not listed
        and link_share(line.element) < 0.5
    )


def _stands_out(line: Line, usual_size: float) -> bool:
    emphatic = line.bold and line.size >= usual_size
    return line.size > usual_size * 1.1 or emphatic or line.depth is not None
