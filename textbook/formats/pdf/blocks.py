"""Gathers lines into paragraphs, list items and listings, across columns and pages."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from textbook.formats.pdf.columns import Item
from textbook.formats.pdf.page import Body, Box, Line, Picture, around
from textbook.formats.pdf.wording import (
    CAPTION,
    LEADER,
    MARKER,
    NUMBER,
    PAGE_REFERENCE,
    RUN_IN,
    SENTENCE_END,
)

Kind = Literal["paragraph", "item", "code", "caption", "footnote", "aside", "picture", "entry"]
FLOATING = ("picture", "caption", "footnote", "aside")


@dataclass(slots=True)
class Placed:
    """A line, with what its column says about it."""

    line: Line
    indent: float  # from the column's left edge
    room: float  # left over at its end
    column: Box


@dataclass(slots=True, eq=False)
class Block:
    kind: Kind
    page: int
    box: Box  # of its first line, or of its picture
    rows: list[Placed] = field(default_factory=list)
    picture: Picture | None = None

    @property
    def lines(self) -> list[Line]:
        return self.picture.lines if self.picture else [row.line for row in self.rows]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def mark_entries(blocks: list[Block], body: Body) -> None:
    """On a page of the contents or the index, most blocks end in a page number."""
    texts = [block for block in blocks if block.kind in ("paragraph", "item", "code")]
    entries = {block for block in texts if PAGE_REFERENCE.search(block.lines[-1].text)}
    led = sum(_leads_to_page(block.lines[-1]) for block in entries)
    if led < 3 and len(entries) < max(10, 0.55 * len(texts)):
        return
    first, *_, last = (index for index, block in enumerate(texts) if block in entries)
    for block in texts[first : last + 1]:
        if block in entries or (block.lines[0].size < 1.3 * body.size and len(block.rows) < 3):
            block.kind = "entry"


def add_column(blocks: list[Block], column: list[Item], page: int, body: Body) -> None:
    """Appends a column's blocks. Text that runs on is added to the block where it began."""
    frame = around(item.box for item in column)
    margin = _margin(column, frame)
    for index, item in enumerate(column):
        if isinstance(item, Picture):
            blocks.append(Block("picture", page, item.box, picture=item))
            continue
        edge = min(margin, _edge(column, index, frame))
        row = Placed(item, item.box.left - frame.left, edge - item.box.right, frame)
        kind = _kind(column, index, body)
        block = _continued(blocks, row, kind, body)
        if not block:
            blocks.append(block := Block(kind, page, item.box))
        block.rows.append(row)


def _margin(column: list[Item], frame: Box) -> float:
    """Where justified lines end, though a long address or a wide table may stick out."""
    lines = [item for item in column if isinstance(item, Line) and not item.font.mono]
    ends = sorted((line.box.right for line in lines if line.prose), reverse=True)
    for beyond, end in enumerate(ends):
        last = beyond + max(2, beyond)  # at least three lines, and more than stick out
        if last < len(ends) and end - ends[last] < 1:
            return end
    return frame.right


def _edge(column: list[Item], index: int, frame: Box) -> float:
    """Where lines end hereabouts: a quotation, or text beside a picture, is narrower."""
    near = [item for item in column[max(0, index - 2) : index + 3] if isinstance(item, Line)]
    edge = max(line.box.right for line in near)
    reaching = [line for line in near if line.words > 3 and edge - line.box.right < 4 * line.size]
    wrapped = sum(not SENTENCE_END.search(line.text) for line in reaching)
    return edge if wrapped >= 2 and edge - frame.left > 0.4 * frame.width else frame.right


def _kind(column: list[Item], index: int, body: Body) -> Kind:
    line = column[index]
    assert isinstance(line, Line)
    if _is_code(line, body):
        return "code"
    if CAPTION.match(line.text):
        return "caption"
    if _is_footnote(line, column[index + 1 :], index, body):
        return "footnote"
    marked = MARKER.match(line.text) and not RUN_IN.match(line.text)
    return "item" if marked and line.size < 1.1 * body.size else "paragraph"


def _is_footnote(line: Line, below: list[Item], lines_above: int, body: Body) -> bool:
    mark = line.spans[0]
    if mark.text.strip()[:1] not in "0123456789*†‡" or not any(map(str.isalpha, line.text)):
        return False
    raised = mark.base < line.base - 0.15 * line.size and mark.size < line.size
    small = all(isinstance(item, Line) and item.size < 0.93 * body.size for item in [line, *below])
    return raised + small + (len(below) < min(lines_above, 5)) > 1


def _is_code(line: Line, body: Body) -> bool:
    if body.font.mono or not line.spans[0].font.mono or line.size > 1.15 * body.size:
        return False
    return line.share("mono") > 0.97 or not any(
        character.isascii() and not character.isspace() and character not in "'`"
        for span in line.spans
        if not span.font.mono
        for character in span.text
    )


def _continued(blocks: list[Block], row: Placed, kind: Kind, body: Body) -> Block | None:
    if not blocks or kind == "footnote":
        return None
    last = blocks[-1]
    if last.rows and last.rows[-1].column is row.column:
        if _goes_on_below(last, row, kind, body):
            return last
        if last.kind != "caption":
            return None
    for block, following in reversed(list(pairwise([*blocks[-12:], last]))):
        if block.picture and block.picture.kind == "formula":
            break
        exhibit = block.kind == "code" and following.kind == "caption"
        if block.kind not in FLOATING and not exhibit:
            return block if _goes_on_elsewhere(block, row, kind, body) else None
    return None


def _goes_on_below(block: Block, row: Placed, kind: Kind, body: Body) -> bool:
    above, line = block.rows[-1].line, row.line
    size = max(above.size, line.size)
    step = (line.base - above.base) / size
    if block.kind == "code":
        return kind == "code" and step < 3.2 * body.leading
    usual = body.leading if size < 1.1 * body.size else max(body.leading, 1.35)
    if kind == "code":  # a long name or address, in the middle of a sentence or at its end
        return step < 1.1 * usual and _unfinished(block) and _wrapped(block.rows[-1], line)
    if _leads_to_page(above) or min(above.size, line.size) < 0.8 * size:
        return False
    if _unfinished(block) and _mid_sentence(line) and kind == "paragraph":
        reach = 2 if above.text.endswith("-") else 1.45  # a tall formula parts lines
        return step < reach * usual and _wrapped(block.rows[-1], line, slack=3)
    if not _same_style(above, line) or step > 1.17 * usual or _starts_anew(block, row, kind):
        return False
    if size > 1.15 * body.size:
        return not NUMBER.match(line.text)
    return _wrapped(block.rows[-1], line) and _in_line(block, row)


def _goes_on_elsewhere(block: Block, row: Placed, kind: Kind, body: Body) -> bool:
    """After a picture, or in the next column or page, where distances say nothing."""
    last, line = block.rows[-1], row.line
    if block.kind == "code":
        return kind == "code" and last.column is not row.column
    if kind != "paragraph" or not _same_style(last.line, line) or line.size > 1.1 * body.size:
        return False
    if _leads_to_page(last.line):
        return False
    if not _unfinished(block):
        indents_paragraphs = len(block.rows) > 1 and block.rows[0].indent > last.indent + 5
        return indents_paragraphs and last.room < line.size and row.indent < 2 and line.prose
    if _mid_sentence(line):
        return _wrapped(last, line, slack=3)
    return last.line.prose and _wrapped(last, line) and line.share("bold") < 0.9


def _leads_to_page(line: Line) -> bool:
    if not PAGE_REFERENCE.search(line.text):
        return False
    indexed = line.words < 5 and line.text.rpartition(" ")[0].endswith(",")
    return indexed or line.cells > 1 or bool(LEADER.search(line.text))


def _unfinished(block: Block) -> bool:
    return not SENTENCE_END.search(block.rows[-1].line.text)


def _mid_sentence(line: Line) -> bool:
    return line.text[0].islower() or line.spans[0].font.math


def _same_style(above: Line, line: Line) -> bool:
    if abs(above.size - line.size) > 0.06 * line.size and not (above.font.mono or line.font.mono):
        return False
    lighter, bolder = sorted([above.share("bold"), line.share("bold")])
    return not (bolder > 0.97 and lighter == 0 and line.text[0].isupper())


def _starts_anew(block: Block, row: Placed, kind: Kind) -> bool:
    if kind == "caption":
        return not _unfinished(block)
    if kind != "item" or not (marker := MARKER.match(row.line.text)):
        return False
    if block.kind == "item":
        return (
            row.indent < block.rows[0].indent + 4 or not marker["count"] or block.rows[-1].room > 9
        )
    doubtful = marker["count"] or marker[0][0] in "-–"
    return not (doubtful and _unfinished(block))


def _wrapped(above: Placed, line: Line, slack: float = 1.5) -> bool:
    """Whether the line above ended because the next word had no room in it."""
    if above.line.text.endswith("-") and above.line.prose:
        return True
    word = line.text.split(maxsplit=1)[0] if line.words and " " in line.text else line.text[:30]
    needed = line.box.width * len(word) / len(line.text)
    return above.room < 1.2 * needed + slack * line.size and above.line.box.width > 4 * line.size


def _in_line(block: Block, row: Placed) -> bool:
    """A paragraph's first line may be indented or hang out; the others start under each other."""
    above, size = block.rows[-1], row.line.size
    shift = row.indent - above.indent
    centred = abs(shift - (row.room - above.room)) < size and abs(shift) > size
    if abs(shift) < 0.6 * size or (centred and block.kind == "caption"):
        return True
    if len(block.rows) > 1:
        return _unfinished(block) and row.line.prose and above.line.prose and shift < 0
    return (
        shift < 0
        or block.kind != "paragraph"
        or _unfinished(block)
        or above.line.spans[0].font.bold
    )
