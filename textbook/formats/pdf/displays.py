"""Finds, in one column, what would be garbled as text: formulas, tables and figures' labels."""

import re
from itertools import groupby, pairwise

from textbook.formats.pdf.columns import Item
from textbook.formats.pdf.page import Body, Box, Line, Picture, around
from textbook.formats.pdf.wording import CAPTION, LEADER, MARKER, NUMBER

SYMBOL_ENDING_SENTENCE = re.compile(r"\w{1,2}[.,]")
OPERATOR = re.compile(r"[=<>≤≥≈≠∑∏∫√±×→∈+−]")


def lift_displays(column: list[Item], body: Body) -> list[Item]:
    """Gives the column with such lines made into pictures, or added to the ones they belong to."""
    frame = around(item.box for item in column)
    items = _with_tables(column, body)
    items = [_as_formula(item, frame) if isinstance(item, Line) else item for item in items]
    merged: list[Item] = []
    for item in items:
        if isinstance(item, Picture):
            while merged and _belongs(merged[-1], item, frame, body):
                _absorb(item, merged.pop())
        elif (
            merged and isinstance(last := merged[-1], Picture) and _belongs(item, last, frame, body)
        ):
            last.take(item)
            continue
        merged.append(item)
    return merged


def _absorb(picture: Picture, other: Item) -> None:
    if isinstance(other, Picture) and picture.kind == "formula":
        picture.kind = other.kind
    picture.take(other)


def _with_tables(column: list[Item], body: Body) -> list[Item]:
    items: list[Item] = []
    celled = {id(item) for item in column if _has_cells(item)}
    for tabular, group in groupby(range(len(column)), lambda i: _in_table(column, i, celled)):
        run = [column[index] for index in group]
        rows = [item for item in run if isinstance(item, Line) and id(item) in celled]
        if tabular and _aligned(rows) and not (_numbers_pages(rows) or _defines(rows)):
            table = Picture("table", around(item.box for item in run).grown(0, 0.2 * body.size))
            for item in run:
                table.take(item)
            run = [table]
        items += run
    return items


def _has_cells(item: Item) -> bool:
    if not isinstance(item, Line) or item.share("mono") > 0.95 or LEADER.search(item.text):
        return False
    numbered = MARKER.match(item.text) or (item.font.bold and NUMBER.match(item.text))
    return item.cells > (2 if numbered else 1)


def _in_table(column: list[Item], index: int, celled: set[int]) -> bool:
    """A row of cells, or the rest of a cell that took more than one line."""
    item = column[index]
    if id(item) in celled:
        return True
    above = [other for other in column[max(0, index - 4) : index] if id(other) in celled]
    if not above or not isinstance(item, Line):
        return False
    close = item.box.top - column[index - 1].box.bottom < 0.7 * item.size
    return close and item.box.left > above[-1].box.left + 3 * item.size


def _aligned(rows: list[Line]) -> bool:
    """Loosely justified lines have wide gaps too, but not above one another."""
    if len(rows) < 3:
        return False
    gaps = [
        [(a.right, b.left) for a, b in pairwise(r.spans) if b.left - a.right > r.size] for r in rows
    ]
    return any(
        sum(any(start < right and left < end for start, end in row) for row in gaps)
        > 0.75 * len(rows)
        for left, right in gaps[0] + gaps[1]
    )


def _defines(rows: list[Line]) -> bool:
    """Terms with a sentence beside each, which read well as paragraphs."""
    return sum(row.cells == 2 and row.words > 6 for row in rows) > len(rows) / 2


def _numbers_pages(rows: list[Line]) -> bool:
    """A contents list without dot leaders."""
    numbers = [row.text.rpartition(" ")[2] for row in rows]
    pages = [int(number) for number in numbers if number.isdecimal() and len(number) < 5]
    titled = all(row.words and row.cells < 4 for row in rows)
    return titled and len(pages) > 0.7 * len(rows) and pages == sorted(pages)


def _as_formula(line: Line, frame: Box) -> Item:
    set_off = line.box.left > frame.left + 2.6 * line.size
    if (
        not set_off
        or MARKER.match(line.text)
        or LEADER.search(line.text)
        or line.share("mono") > 0.3
    ):
        return line
    plain = " ".join(span.text for span in line.spans if not span.font.math)
    words = len(re.findall(r"[^\W\d_]{3,}", plain))
    symbols = line.share("math") or (line.share("italic") > 0.15 and "=" in line.text)
    sparse = words < 2 or (words < 5 and OPERATOR.search(line.text) and line.share("math") > 0.1)
    if not (symbols and sparse) or SYMBOL_ENDING_SENTENCE.fullmatch(line.text):
        return line
    return Picture("formula", line.ink, [line])


def _belongs(item: Item, picture: Picture, frame: Box, body: Body) -> bool:
    gap = max(item.box.top - picture.box.bottom, picture.box.top - item.box.bottom)
    if isinstance(item, Picture):
        if item.kind == picture.kind == "figure":
            return gap < 1.5 * body.size
        return gap < (0.6 if item.kind == picture.kind == "formula" else 0.1) * body.size
    own_font = item.font.name != body.font.name and not (item.font.mono or item.font.bold)
    foreign = own_font and not item.font.name.startswith(body.font.name.partition("-")[0])
    label = picture.kind == "figure" and foreign and item.words < 4 and not item.share("math")
    if CAPTION.match(item.text) or (item.prose and item.cells == 1 and not label):
        return False
    if item.size > 1.3 * body.size and (gap > 0 or item.words > 3):
        return False
    set_off = item.box.left > frame.left + 2.6 * body.size
    if picture.kind != "figure":
        return set_off and gap < 0.3 * body.size
    if gap < 0:
        return set_off or own_font or item.size != body.size
    reach = (1.5 if label else 1) * body.size
    return gap < reach and set_off and (own_font or item.size < 0.95 * body.size)
