"""Puts a page's lines and pictures in reading order, column by column."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from textbook.formats.pdf.page import Body, Box, Line, Picture, around
from textbook.formats.pdf.text import spaced

Item = Line | Picture
GUTTERS_TRIED = 6


def split_columns(items: list[Item], body: Body) -> list[list[Item]]:
    """Each column runs from top to bottom, with the lines on one baseline made one."""
    items = sorted(items, key=lambda item: item.box.top)
    starts = Counter(round(item.box.left / 2) * 2 for item in items if isinstance(item, Line))
    starts.update(2 * [round(item.box.left) for item in items if isinstance(item, Picture)])
    edge = min(starts, default=0) + 5 * body.size
    gutters = [x for x, count in starts.most_common() if x > edge and count > 1]
    splits = (list(_parts(items, x, body)) for x in gutters[:GUTTERS_TRIED])
    best = max(splits, key=_parted, default=[])
    if not _parted(best):
        return [_rows(items)] if items else []
    return [column for part in best for side in part for column in split_columns(side, body)]


def _parted(parts: list[tuple[list[Item], list[Item]]]) -> int:
    return sum(len(left) + len(right) for left, right in parts if right)


def _parts(items: list[Item], x: float, body: Body) -> Iterator[tuple[list[Item], list[Item]]]:
    """The page from top to bottom, as pairs of columns and as single ones with nothing beside."""
    single: list[Item] = []
    band: list[Item] = []
    start = x - 0.8 * body.size  # bullets may hang into the gutter
    beside = [item.box for item in items if item.box.left >= start]
    for item in [*items, None]:
        if item and (item.box.left >= start or not _spans(item, x, beside, body)):
            band.append(item)
            continue
        left = [other for other in band if other.box.left < start]
        right = [other for other in band if other.box.left >= start]
        if _side_by_side(left, right, body):
            below = _below_columns(left, right, body) if item else []
            yield single, []
            yield left[: len(left) - len(below)], right
            single = below
        else:
            single += band
        single += [item] if item else []
        band = []
    yield single, []


def _spans(item: Item, x: float, beside: list[Box], body: Body) -> bool:
    """Whether it reaches the right column, or is a short title for which that column pauses."""
    if item.box.right > x - 1:
        return True
    if not isinstance(item, Line) or item.size < 1.4 * body.size:
        return False
    lower = [box.top for box in beside if box.bottom > item.box.top - 0.5 * body.size]
    return bool(lower) and 0.5 * body.size < min(lower) - item.box.bottom < 4 * body.size


def _below_columns(left: list[Item], right: list[Item], body: Body) -> list[Item]:
    """What heads the full-width text under two columns, though it is short of the gutter."""
    floor = max(item.box.bottom for item in right)
    for index in range(max(1, len(left) - 2), len(left)):
        if left[index].box.top > max(floor, left[index - 1].box.bottom) + body.size:
            return left[index:]
    return []


def _side_by_side(left: list[Item], right: list[Item], body: Body) -> bool:
    """Whether these are two columns, and not the cells of a table or a list with its numbers."""
    sides = [[item for item in side if isinstance(item, Line)] for side in (left, right)]
    if not (left and right):
        return False
    boxes = [around(item.box for item in side) for side in (left, right)]
    if boxes[0].bottom < boxes[1].top or boxes[1].bottom < boxes[0].top:
        return False
    wide = [sum(line.words > 3 and line.box.width > 11 * line.size for line in s) for s in sides]
    if min(wide) >= 2 or (max(wide) >= 2 and any(_stands_aside(*p) for p in (sides, sides[::-1]))):
        return True
    rows = [{round(line.base) for line in side} for side in sides]
    narrower, wider = sorted(box.width for box in boxes)
    shorter, shared = min(map(len, rows)), len(rows[0] & rows[1])
    if (shorter >= 12 or (shorter > 4 and shared < 0.7 * shorter)) and narrower > max(
        0.55 * wider, 7 * body.size
    ):
        return all(len(side) < 1.5 * len(row) for side, row in zip(sides, rows, strict=True))
    worded = min(sum(line.words > 1 and not line.share("math") for line in s) for s in sides)
    return worded >= 3 and max(wide) >= 2 and shared < shorter / 2


def _stands_aside(aside: list[Line], main: list[Line]) -> bool:
    """A picture with no text, or a caption or a margin note in smaller type."""
    prose = [line.size for line in main if line.words > 3]
    if len(prose) < max(2, len(main) / 2) or (aside and not any(line.words > 1 for line in aside)):
        return False
    return all(line.size < 0.93 * median(prose) for line in aside)


def _rows(items: list[Item]) -> list[Item]:
    rows: list[list[Line]] = []
    for line in sorted((i for i in items if isinstance(i, Line)), key=lambda line: line.base):
        if rows and _level(max(rows[-1], key=lambda other: other.box.width), line):
            rows[-1].append(line)
        else:
            rows.append([line])
    pictures = [item for item in items if isinstance(item, Picture)]
    return sorted([*map(join_row, rows), *pictures], key=lambda item: item.box.top)


def _level(one: Line, other: Line) -> bool:
    smaller, larger = sorted([one.size, other.size])
    return abs(one.base - other.base) < 0.55 * min(1.4 * smaller, larger)


def join_row(row: list[Line]) -> Line:
    first, *others = sorted(row, key=lambda line: line.box.left)
    if not others:
        return first
    if first.text == "o" and first.font.mono and not others[0].font.mono:  # Word's inner bullet
        first.spans[0].text = "•"
    spans, cells = list(first.spans), 1
    for line in others:
        if line.text == first.text and line.box.left - first.box.left < 1:
            continue  # printed twice, for a shadow or for weight
        cells += line.box.left - spans[-1].right > 1.15 * line.size
        line.spans[0].text = spaced(spans[-1], line.spans[0])
        spans += line.spans
    return Line(spans, cells)
