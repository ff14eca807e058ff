"""Writes list items, and the entries of a contents page or an index, as HTML lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from textbook.formats import outline
from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.markup import Writer
from textbook.formats.pdf.wording import LEADER, MARKER

STEP = 8.0  # an item that is indented by more than this is nested
LONG = 700  # characters of HTML, after which a list goes on as another passage
ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv"]


@dataclass(slots=True)
class Marker:
    indent: float
    style: str  # "1", "a", "A" or "i" as in HTML, and empty for a bullet
    number: int

    @property
    def opening(self) -> str:
        return f'<ol type="{self.style}" start="{self.number}">' if self.style else "<ul>"

    @property
    def closing(self) -> str:
        return "</li></ol>" if self.style else "</li></ul>"

    def follows(self, other: "Marker") -> bool:
        counted = self.number == other.number + 1
        return self.style == other.style and (counted or not self.style)


def lists(blocks: list[Block], writer: Writer) -> Iterator[outline.Block]:
    html, page = "", blocks[0].page
    above: list[Marker] = []  # the last item of each list that is open, outermost first
    for block in blocks:
        found = MARKER.match(block.lines[0].text)
        assert found
        marker = _marker(found["count"], block.rows[0].indent, above)
        depth = _depth(marker, above)
        goes_on = depth < len(above) and marker.follows(above[depth])
        goes_on = goes_on and (depth > 0 or (len(html) < LONG and block.page == page))
        html += "".join(other.closing for other in reversed(above[depth + goes_on :]))
        if html and not (depth or goes_on):
            yield outline.Block(html, page)
            html, page = "", block.page
        html += "</li>" if goes_on else marker.opening
        html += f"<li>{writer.inline(block.lines, skip=found.end())}"
        above[depth:] = [marker]
    yield outline.Block(html + "".join(other.closing for other in reversed(above)), page)


def _marker(count: str | None, indent: float, above: list[Marker]) -> Marker:
    if not count:
        return Marker(indent, "", 0)
    if count.isdecimal():
        return Marker(indent, "1", int(count))
    letter = Marker(indent, "a" if count.islower() else "A", ord(count[0].lower()) - ord("a") + 1)
    if count in ROMAN and not any(letter.follows(other) for other in above):
        return Marker(indent, "i", ROMAN.index(count) + 1)
    return letter


def _depth(marker: Marker, above: list[Marker]) -> int:
    """By the count where it runs on, as from one page to the next; else by the indent."""
    for depth, other in reversed(list(enumerate(above))):
        if marker.style and marker.follows(other) and marker.indent > other.indent - 2 * STEP:
            return depth
    lettered = marker.style in ("a", "A", "i")
    outer = [
        other
        for other in above
        if marker.indent > other.indent + (-STEP if lettered and other.style == "1" else STEP)
    ]
    return len(outer)


def entries(blocks: list[Block], writer: Writer) -> outline.Block:
    """Their bold marks no term, so it is left out."""
    lines = "".join(f"<li>{LEADER.sub(' … ', writer.inline(b.lines))}</li>" for b in blocks)
    html = f'<ul class="plain-list">{re.sub("</?strong>", "", lines)}</ul>'
    return outline.Block(html, blocks[0].page)
