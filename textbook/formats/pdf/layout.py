"""From a document's pages to its blocks, in reading order."""

from textbook.formats.pdf.blocks import Block, add_column, mark_entries
from textbook.formats.pdf.columns import split_columns
from textbook.formats.pdf.displays import lift_displays
from textbook.formats.pdf.drawings import lift_pictures
from textbook.formats.pdf.furniture import remove_furniture
from textbook.formats.pdf.page import Body, Box, Page, around
from textbook.progress import Progress


def lay_out(pages: list[Page], body: Body, progress: Progress) -> list[Block]:
    remove_furniture(pages, body)
    blocks: list[Block] = []
    for page in pages:
        progress("Finding the paragraphs", page.number / len(pages))
        start = len(blocks)
        pictures = lift_pictures(page, body)
        columns = split_columns([*page.lines, *pictures], body)
        frames = [around(item.box for item in column) for column in columns]
        asides: list[Block] = []
        for column, frame in zip(columns, frames, strict=True):
            target = asides if _in_margin(frame, frames) else blocks
            add_column(target, lift_displays(column, body), page.number, body)
        for aside in asides:
            _insert_aside(aside, blocks, start, body)
        mark_entries(blocks[start:], body)
    return blocks


def _in_margin(frame: Box, frames: list[Box]) -> bool:
    """Outside the width of the page's main text, and much narrower than it."""
    widest = max(frames, key=lambda other: other.width)
    beside = frame.right < widest.left or widest.right < frame.left
    return beside and frame.width < 0.5 * widest.width


def _insert_aside(aside: Block, blocks: list[Block], start: int, body: Body) -> None:
    """Before the first block of its page that begins level with it or lower."""
    if aside.kind == "paragraph" and aside.lines[0].size < 0.97 * body.size:
        aside.kind = "aside"
    lower = (i for i in range(start, len(blocks)) if blocks[i].box.bottom > aside.box.top)
    blocks.insert(next(lower, len(blocks)), aside)
