"""Puts a page's lines and pictures in reading order, column by column."""

from collections import Counter
from collections.abc import Iterator

from textbook.formats.pdf.page import Body, Line, Picture, around
from textbook.formats.pdf.text import spaced

Item = Line | Picture
GUTTERS_TRIED = 6


def split_columns(items: list[Item], body: Body) -> list[list[Item]]:
    """Each column runs from top to bottom, with the lines on one baseline made one."""
    items = sorted(items, key=lambda item: item.box.top)
    starts = Counter(round(item.box.left / 2) * 2 for item in items if isinstance(item, Line))
    edge = min(starts, default=0) + 5 * body.size
    gutters = [x - 0.6 * body.size for x, count in starts.most_common() if x > edge and count > 1]
    splits = (list(_parts(items, x, body)) for x in gutters[:GUTTERS_TRIED])
    best = max(splits, key=_parted, default=[])
    if not _parted(best):
        return [_rows(items)] if items else []
    columns = []
    for left, right in best:
        columns += (
            split_columns(left, body) + split_columns(right, body) if right else [_rows(left)]
        )
    return [column for column in columns if column]


def _parted(parts: list[tuple[list[Item], list[Item]]]) -> int:
    return sum(len(left) + len(right) for left, right in parts if right)


def _parts(items: list[Item], x: float, body: Body) -> Iterator[tuple[list[Item], list[Item]]]:
    """The page from top to bottom, as pairs of columns and as single ones with nothing beside."""
    single: list[Item] = []
    band: list[Item] = []
    for item in [*items, None]:
        if item and not item.box.left < x < item.box.right:
            band.append(item)
            continue
        left = [other for other in band if other.box.right <= x]
        right = [other for other in band if other.box.left >= x]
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
    if min(map(len, sides)) < 2:
        return False
    boxes = [around(item.box for item in side) for side in (left, right)]
    if boxes[0].bottom < boxes[1].top or boxes[1].bottom < boxes[0].top:
        return False
    wide = [sum(line.words > 3 and line.box.width > 11 * line.size for line in s) for s in sides]
    if min(wide) >= 2:
        return True
    rows = [{round(line.base) for line in side} for side in sides]
    narrower, wider = sorted(box.width for box in boxes)
    if min(map(len, rows)) >= 12 and narrower > max(0.55 * wider, 7 * body.size):
        return all(len(side) < 1.5 * len(row) for side, row in zip(sides, rows, strict=True))
    worded = min(sum(line.words > 1 and not line.share("math") for line in s) for s in sides)
    return worded >= 3 and max(wide) >= 2 and len(rows[0] & rows[1]) < min(map(len, rows)) / 2


def _rows(items: list[Item]) -> list[Item]:
    rows: list[list[Line]] = []
    for line in sorted((i for i in items if isinstance(i, Line)), key=lambda line: line.base):
        widest = max(rows[-1], key=lambda other: other.box.width) if rows else None
        if widest and line.base - widest.base < 0.55 * min(
            line.size * 1.4, widest.size * 1.4, max(line.size, widest.size)
        ):
            rows[-1].append(line)
        else:
            rows.append([line])
    pictures = [item for item in items if isinstance(item, Picture)]
    return sorted([*map(join_row, rows), *pictures], key=lambda item: item.box.top)


def join_row(row: list[Line]) -> Line:
    first, *others = sorted(row, key=lambda line: line.box.left)
    if not others:
        return first
    spans, cells = list(first.spans), 1
    for line in others:
        if line.text == first.text and line.box.left - first.box.left < 1:
            continue  # printed twice, for a shadow or for weight
        cells += line.box.left - spans[-1].right > 1.15 * line.size
        line.spans[0].text = spaced(spans[-1], line.spans[0])
        spans += line.spans
    return Line(spans, cells)
