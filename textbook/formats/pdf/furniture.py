"""Removes running heads, page numbers and the logos and borders that recur on every page."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from textbook.formats.pdf.page import Body, Line, Page, Shape

MARGIN = 0.18  # of the page's height, at its top and at its foot
FOLIO = re.compile(r"\W*(\d{1,4}|x{0,3}(ix|iv|v?i{0,3}))\W*", re.I)
EDGE_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")

Row = list[Line]


def remove_furniture(pages: list[Page], body: Body) -> None:
    for _ in range(2):  # a running head or foot may have two lines
        _remove_outer_rows(pages, body)
    printed = Counter(place for page in pages for place in set(map(_place, page.shapes)))
    often = max(4, 0.3 * len(pages))
    for page in pages:
        page.shapes = [s for s in page.shapes if printed[_place(s)] < often or _inner(s, page)]


def _place(shape: Shape) -> Hashable:
    return tuple(map(round, shape.box))


def _inner(shape: Shape, page: Page) -> bool:
    return page.box.grown(-0.05 * page.box.width, -0.08 * page.box.height).holds(shape.box)


def _remove_outer_rows(pages: list[Page], body: Body) -> None:
    """A height on the page belongs to the furniture if most outer rows at that height recur."""
    rows = [(page, row) for page in pages for row in _outer_rows(page, body)]
    seen = Counter(mark for page, row in rows for mark in _marks(page, row))
    recurring: dict[int, list[bool]] = defaultdict(list)
    for page, row in rows:
        recurs = any(seen[mark] > 1 for mark in _marks(page, row))
        for nudge in (-1, 0, 1):
            recurring[_height(page, row) + nudge].append(recurs)
    lines_at = Counter(
        height for page in pages for height in {_height(page, [line]) for line in page.lines}
    )
    for page, row in rows:
        height = _height(page, row)
        count = sum(recurring[height])
        usual = count >= max(2, 0.6 * len(recurring[height]), 0.5 * lines_at[height])
        alone = len(row) == 1 and row[0].text.isalnum() and FOLIO.fullmatch(row[0].text)
        if (usual and (count > 2 or len(pages) < 6)) or (alone and _apart(page, row[0])):
            page.lines = [line for line in page.lines if line not in row]


def _apart(page: Page, folio: Line) -> bool:
    near = (line for line in page.lines if abs(line.base - folio.base) < 2 * folio.size)
    return not folio.font.mono and all(line is folio for line in near)


def _outer_rows(page: Page, body: Body) -> Iterator[Row]:
    bases = [line.base for line in page.lines]
    for base in {min(bases), max(bases)} if bases else ():
        row = [line for line in page.lines if abs(line.base - base) < 3]
        in_margin = not MARGIN < base / page.box.height < 1 - MARGIN
        if in_margin and min(line.size for line in row) <= 1.22 * body.size:
            yield row


def _height(page: Page, row: Row) -> int:
    """From the nearer edge, so that it is the same on upright and landscape pages."""
    base = row[0].base
    return round(base if base < page.box.height / 2 else base - page.box.height)


def _marks(page: Page, row: Row) -> set[Hashable]:
    """What a row shares with its like on other pages: its words, or its count of the pages."""
    top = _height(page, row) > 0
    marks: set[Hashable] = set()
    for line in row:
        words = "" if FOLIO.fullmatch(line.text) else re.sub(r"[\d\s]+", "", line.text)
        marks.add((top, words))
        for first, last in EDGE_NUMBER.findall(line.text):
            marks.add((top, int(first or last) - page.number))
    return marks
