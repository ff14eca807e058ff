"""Removes running heads, page numbers and the logos and borders that recur on every page."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import compress

from textbook.formats.pdf.page import Body, Line, Page, Shape
from textbook.formats.pdf.wording import LABEL

MARGIN = 0.18  # of the page's height, at its top and at its foot
FOLIO = re.compile(r"\W*(\d{1,4}|x{0,3}(ix|iv|v?i{0,3}))\W*", re.I)
EDGE_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")

Row = list[Line]


def remove_furniture(pages: list[Page], body: Body) -> None:
    _remove_outer_rows(pages, body, 2 if len(pages) < 6 else 3)
    _remove_outer_rows(pages, body, max(3, 0.4 * len(pages)))  # a running head's second line
    printed = Counter(place for page in pages for place in set(map(_place, page.shapes)))
    often = max(4, 0.3 * len(pages))
    for page in pages:
        page.shapes = [s for s in page.shapes if printed[_place(s)] < often or _inner(s, page)]


def _place(shape: Shape) -> Hashable:
    return tuple(map(round, shape.box))


def _inner(shape: Shape, page: Page) -> bool:
    return page.box.grown(-0.05 * page.box.width, -0.08 * page.box.height).holds(shape.box)


def _remove_outer_rows(pages: list[Page], body: Body, needed: float) -> None:
    """A height on the page belongs to the furniture if most rows at that height recur."""
    rows = [(page, row) for page in pages for row in _outer_rows(page, body)]
    seen = Counter(mark for page, row in rows for mark in _marks(page, row))
    recurs = [any(seen[mark] > 1 for mark in _marks(page, row)) for page, row in rows]
    recurring = Counter(
        _height(page, row[0]) + nudge
        for page, row in compress(rows, recurs)
        for nudge in (-1, 0, 1)
    )
    used = Counter(h for page in pages for h in {_height(page, line) for line in page.lines})
    for (page, row), again in zip(rows, recurs, strict=True):
        height = _height(page, row[0])
        large = min(line.size for line in row) > 1.22 * body.size  # as chapters' titles are
        least = max(3, 0.4 * len(pages)) if large else needed
        usual = recurring[height] >= max(least, 0.55 * used[height])
        folio = len(row) == 1 and row[0].text.isalnum() and FOLIO.fullmatch(row[0].text)
        stray = folio and not (large or row[0].font.mono)
        if (usual and again) or ((usual or stray) and _apart(page, row)):
            page.lines = [line for line in page.lines if line not in row]


def _apart(page: Page, row: Row) -> bool:
    near = (line for line in page.lines if abs(line.base - row[0].base) < 1.7 * row[0].size)
    return all(line in row for line in near)


def _outer_rows(page: Page, body: Body) -> Iterator[Row]:
    bases = [line.base for line in page.lines]
    for base in {min(bases), max(bases)} if bases else ():
        row = [line for line in page.lines if abs(line.base - base) < 3]
        in_margin = not MARGIN < base / page.box.height < 1 - MARGIN
        titled = row[0].size > 1.22 * body.size and LABEL.match(row[0].text)
        if in_margin and not titled:
            yield row


def _height(page: Page, line: Line) -> int:
    """From the nearer edge, so that it is the same on upright and landscape pages."""
    return round(line.base if line.base < page.box.height / 2 else line.base - page.box.height)


def _marks(page: Page, row: Row) -> set[Hashable]:
    """What a row shares with its like on other pages: its words, or its count of the pages."""
    top = _height(page, row[0]) > 0
    words = [re.sub(r"[\d\s]+", "", line.text) for line in row if not FOLIO.fullmatch(line.text)]
    marks: set[Hashable] = {(top, max(words, key=len, default=""))}
    for line in row:
        numbers = EDGE_NUMBER.findall(line.text)
        marks.update((top, int(first or last) - page.number) for first, last in numbers)
    return marks
