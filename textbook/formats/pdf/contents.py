"""Finds the headings that a PDF itself lists: in its bookmarks, or in its printed contents."""

import ctypes
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import islice
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from rapidfuzz import fuzz

from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.headings import Title, title_at
from textbook.formats.pdf.markup import Writer
from textbook.formats.pdf.wording import LEADER, PAGE_REFERENCE, title_key

MAX_BOOKMARKS = 20_000
SIMILAR = 85  # of 100


class Bookmark(NamedTuple):
    level: int
    name: str
    page: int
    top: float


def read_bookmarks(document: pdfium.PdfDocument) -> list[Bookmark]:
    """A bookmark of one letter is a place in the index, and is left out."""
    bookmarks = []
    for mark in islice(document.get_toc(max_depth=4), MAX_BOOKMARKS):
        target, name = mark.get_dest(), " ".join(mark.get_title().split())
        index = target.get_index() if target else None
        if len(name) > 1 and index is not None and index < len(document):
            bookmarks.append(Bookmark(mark.level, name, index + 1, _top(document, index, target)))
    return bookmarks


def _top(document: pdfium.PdfDocument, index: int, target: pdfium.PdfDest) -> float:
    has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    raw.FPDFDest_GetLocationInPage(target, has_x, has_y, has_zoom, x, y, zoom)
    size = raw.FS_SIZEF()
    raw.FPDF_GetPageSizeByIndexF(document, index, size)
    return size.height - y.value if has_y.value else 0


def bookmarked(
    bookmarks: list[Bookmark], titles: list[Title], blocks: list[Block], writer: Writer
) -> list[Title]:
    """Nothing where the bookmarks name something other than headings, such as pages or files."""
    pages = [block.page for block in blocks]
    by_block = {title.end - 1: title for title in titles}
    listed: list[Title] = []
    for mark in bookmarks:
        start, end = bisect_left(pages, mark.page), bisect_left(pages, mark.page + 2)
        near = [
            by_block.get(index) or title_at(blocks, index, writer)
            for index in range(start, end)
            if index in by_block or _may_be_title(blocks[index])
        ]
        title = _best([t for t in near if t.level is None], mark, blocks, by_block)
        if not title:
            below = (i for i in range(start, end) if (pages[i], blocks[i].box.bottom) > mark[2:])
            place = next(below, end)
            title = Title(place, place, mark.page, "", (0, False))
        else:
            by_block[title.end - 1] = title
        title.name, title.level = mark.name, mark.level + 1
        listed.append(title)
    if len(listed) > 1 and sum(_is_printed(title, blocks) for title in listed) >= len(listed) / 3:
        return listed
    for title in listed:
        title.name, title.level = "", None
    return []


def _is_printed(title: Title, blocks: list[Block]) -> bool:
    """As a heading, or as the words with which a paragraph opens."""
    near = blocks[title.start : title.start + 3]
    return bool(title.printed) or any(block.text.startswith(title.name) for block in near)


def _may_be_title(block: Block) -> bool:
    return block.kind in ("paragraph", "item", "code", "caption") and len(block.rows) < 3


def _best(
    near: list[Title], mark: Bookmark, blocks: list[Block], headings: dict[int, Title]
) -> Title | None:
    key = title_key(mark.name)

    def likeness(title: Title) -> float:
        printed = title_key(title.printed)
        if title.printed.casefold().startswith(f"{mark.name.casefold()} ") and title.label:
            return 100
        partly = title.end - 1 in headings and min(len(key), len(printed)) > 7
        return max(
            fuzz.ratio(key, printed), SIMILAR * (partly and (key in printed or printed in key))
        )

    def merit(title: Title) -> tuple[bool, bool, float, float]:
        distance = abs(blocks[title.start].box.top - mark.top)
        return title.end - 1 in headings, title.page == mark.page, likeness(title), -distance

    return max((title for title in near if likeness(title) >= SIMILAR), key=merit, default=None)


def printed_contents(titles: list[Title], blocks: list[Block], writer: Writer) -> list[Title]:
    """The headings that the contents pages name, all on one level."""
    by_key: dict[str, list[Title]] = defaultdict(list)
    for title in titles:
        by_key[title_key(title.printed)].append(title)
    entries = []
    for block in (block for block in blocks if block.kind == "entry"):
        text = writer.plain(block.lines)
        number = PAGE_REFERENCE.search(text)
        if number and number[0].isdecimal() and not text[: number.start()].endswith(", "):
            name = LEADER.sub(" ", text[: number.start()])
            entries.append((by_key.get(title_key(name), []), int(number[0])))
    offsets = Counter(title.page - page for found, page in entries for title in found)
    if not offsets:
        return []
    offset = offsets.most_common(1)[0][0]
    listed = set()
    for found, page in entries:
        distances = {title: abs(title.page - page - offset) for title in found}
        nearest = min(found, key=lambda t: (distances[t], t in listed), default=None)
        if nearest and distances[nearest] <= 3:
            listed.add(nearest)
    if len(listed) < max(3, len(entries) / 3):
        return []
    for title in listed:
        title.level = 1
    return sorted(listed, key=lambda title: title.start)
