"""Turns blocks and headings into the items that a book is built from."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby

from textbook.formats import outline
from textbook.formats.data import Term
from textbook.formats.outline.titles import is_glossary
from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.headings import Title
from textbook.formats.pdf.levels import CHAPTER, MINOR, PART, SECTION
from textbook.formats.pdf.lists import entries, lists
from textbook.formats.pdf.markup import Writer, listing
from textbook.formats.pdf.page import Body, Picture
from textbook.formats.pdf.wording import LABEL

PIXELS_PER_EM = 18  # of the site's text, so that the print in a picture matches it
LETTERED = re.compile(r"^[A-Z](\.\d+)+\.?\s+")

ASIDES = {"footnote": "footnote", "aside": "note"}

Store = Callable[[Picture, int], str | None]
"""Gives the address of a picture on the page of that number."""


def stream(
    blocks: list[Block], titles: list[Title], writer: Writer, store: Store
) -> Iterator[outline.Item]:
    done, in_glossary = 0, False
    for (title, following), heading in zip(_with_next(titles), _headings(titles), strict=True):
        before = blocks[done : title.start]
        cut = len(before) - (2 if _floated_above(before, title, following) else 0)
        yield from _passages(before[:cut], writer, store)
        done = max(done, title.end)
        yield heading
        yield from _passages(before[cut:], writer, store)
        if not heading.minor or title.style[0] > 1.07 * writer.body.size:
            in_glossary = is_glossary(heading.title)
        elif in_glossary and done < len(blocks):
            yield Term(heading.title.rstrip(":"), writer.plain(blocks[done].lines))
        else:
            in_glossary = is_glossary(heading.title)
    yield from _passages(blocks[done:], writer, store)


def _with_next(titles: list[Title]) -> Iterator[tuple[Title, Title | None]]:
    return zip(titles, [*titles[1:], None], strict=False)


def _floated_above(before: list[Block], title: Title, following: Title | None) -> bool:
    """Whether all that a section holds is a captioned picture, which rose to its page's top."""
    if not following or following.start > title.end or len(before) < 3:
        return False
    above = [block.kind for block in before if block.page == title.page]
    empty = title.level == SECTION and (following.level or 0) <= SECTION
    return empty and set(above) == set(above[-2:]) == {"picture", "caption"}


def _headings(titles: list[Title]) -> Iterator[outline.Heading]:
    """Once the appendices begin, every chapter without a number is back matter."""
    taught = closing = False
    for title, following in _with_next(titles):
        level = title.level or 0
        name = title.printed if LABEL.fullmatch(title.name) else title.name
        heading = outline.Heading(level + 1, name or title.printed or title.name, page=title.page)
        heading.part, heading.minor = level == PART, level >= MINOR
        if level == CHAPTER:
            lettered = (
                following and following.level != CHAPTER and LETTERED.match(following.printed)
            )
            numbered = title.depth or title.label == "chapter"
            closing = bool(title.label == "appendix" or lettered or (closing and not numbered))
            if closing or (title.over_entries and not numbered):
                heading.matter = "back" if taught else "front"
            taught = taught or (not heading.matter and outline.matter_of(heading.title) == "body")
        if closing and not heading.minor:
            heading.title = LETTERED.sub("", heading.title)
        yield heading


def _passages(blocks: list[Block], writer: Writer, store: Store) -> Iterator[outline.Block]:
    captions = _captions(blocks, writer.body)
    attached = set(captions.values())
    rest = (block for block in blocks if block not in attached)
    for (kind, _), group in groupby(rest, lambda b: (b.kind, b.kind == "entry" and b.page)):
        run = list(group)
        if kind == "item":
            yield from lists(run, writer)
        elif kind == "entry":
            yield entries(run, writer)
        else:
            yield from (_passage(block, captions.get(block), writer, store) for block in run)


def _captions(blocks: list[Block], body: Body) -> dict[Block, Block]:
    """Each picture's caption: the nearer one, if there is one above and one below."""
    captions: dict[Block, Block] = {}
    for index, block in enumerate(blocks):
        near = [*blocks[max(0, index - 1) : index], *blocks[index + 1 : index + 2]]
        free = [b for b in near if b.picture and b.page == block.page and b not in captions]
        if block.kind != "caption":
            free = [picture for picture in free if _describes(block, picture, body)]
        if free:
            captions[min(free, key=lambda picture: _distance(picture, block))] = block
    return captions


def _describes(block: Block, figure: Block, body: Body) -> bool:
    """A caption with no number stands close under its figure, small or centred."""
    if block.kind != "paragraph" or not figure.picture or figure.picture.kind != "figure":
        return False
    row = block.rows[0]
    centred = (
        row.indent > 2 * body.size
        and abs(row.column.right - row.line.box.right - row.indent) < body.size
    )
    close = 0 < block.box.top - figure.box.bottom < 2 * body.size
    return close and (centred or row.line.size < 0.95 * body.size)


def _distance(picture: Block, caption: Block) -> float:
    """A caption is more often under its picture than over it, so that way counts for less."""
    under = caption.box.top - picture.box.bottom
    return max(under / 3, picture.box.top - caption.lines[-1].box.bottom)


def _passage(block: Block, caption: Block | None, writer: Writer, store: Store) -> outline.Block:
    if block.kind == "code":
        return outline.Block(f"<pre><code>{escape(listing(block))}</code></pre>", block.page)
    if not block.picture:
        html = f"<p>{writer.inline(block.lines)}</p>"
        if block.kind in ASIDES:
            html = f'<aside class="{ASIDES[block.kind]}">{html}</aside>'
        return outline.Block(html, block.page)
    picture = block.picture
    address = store(picture, block.page)
    lines = sorted(picture.lines, key=lambda line: (round(line.base / 4), line.box.left))
    alt = " ".join(line.text for line in lines)
    scale = PIXELS_PER_EM / writer.body.size
    width, height = (round((side + 4) * scale) for side in (picture.box.width, picture.box.height))
    html = f'<img src="{address or ""}" alt="{escape(alt)}" width="{width}" height="{height}">'
    if caption:
        html += f"<figcaption>{writer.inline(caption.lines)}</figcaption>"
    return outline.Block(f"<figure>{html}</figure>", block.page, picture.kind)
