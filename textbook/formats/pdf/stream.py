"""Turns blocks and headings into the items that a book is built from."""

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby

from textbook.formats import outline
from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.headings import Title
from textbook.formats.pdf.levels import CHAPTER, MINOR, PART
from textbook.formats.pdf.markup import Writer, listing
from textbook.formats.pdf.page import Picture
from textbook.formats.pdf.wording import LABEL, LEADER

PIXELS_PER_EM = 18  # of the site's text, so that the print in a picture matches it
LETTERED = re.compile(r"[A-Z](\.\d+)+\.?\s+")

Store = Callable[[Picture, int], str | None]
"""Gives the address of a picture on the page of that number."""


def stream(
    blocks: list[Block], titles: list[Title], writer: Writer, store: Store
) -> Iterator[outline.Item]:
    done = 0
    for title, following in zip(titles, [*titles[1:], None], strict=False):
        yield from _passages(blocks[done : title.start], writer, store)
        yield _heading(title, following)
        done = max(done, title.end)
    yield from _passages(blocks[done:], writer, store)


def _heading(title: Title, following: Title | None) -> outline.Heading:
    level = title.level or 0
    name = title.printed if LABEL.fullmatch(title.name) else title.name
    name = name or title.printed or title.name
    lettered = following and following.level != CHAPTER and LETTERED.match(following.printed)
    appendix = level == CHAPTER and (title.label == "appendix" or lettered)
    if level < MINOR and (number := LETTERED.match(name)):
        name = name[number.end() :]
    return outline.Heading(
        level + 1,
        name,
        page=title.page,
        matter="back" if appendix else None,
        part=level == PART,
        minor=level >= MINOR,
    )


def _passages(blocks: list[Block], writer: Writer, store: Store) -> Iterator[outline.Block]:
    captions = _captions(blocks)
    attached = set(captions.values())
    rest = (block for block in blocks if block not in attached)
    for (kind, _), group in groupby(rest, lambda b: (b.kind, b.kind == "entry" and b.page)):
        run = list(group)
        if kind == "item":
            yield outline.Block(writer.items(run), run[0].page)
        elif kind == "entry":
            lines = "".join(f"<li>{LEADER.sub(' … ', writer.inline(b.lines))}</li>" for b in run)
            lines = re.sub("</?strong>", "", lines)
            yield outline.Block(f'<ul class="plain-list">{lines}</ul>', run[0].page)
        else:
            yield from (_passage(block, captions.get(block), writer, store) for block in run)


def _captions(blocks: list[Block]) -> dict[Block, Block]:
    """Each picture's caption: a figure's is more often below it, and a table's above."""
    captions: dict[Block, Block] = {}
    for index, block in enumerate(blocks):
        if block.kind == "caption":
            near = [*blocks[max(0, index - 1) : index], *blocks[index + 1 : index + 2]]
            free = [b for b in near if b.picture and b.page == block.page and b not in captions]
            if free:
                captions[min(free, key=lambda picture: _distance(picture, block))] = block
    return captions


def _distance(picture: Block, caption: Block) -> float:
    return max(caption.box.top - picture.box.bottom, picture.box.top - caption.lines[-1].box.bottom)


def _passage(block: Block, caption: Block | None, writer: Writer, store: Store) -> outline.Block:
    if block.kind == "code":
        return outline.Block(f"<pre><code>{escape(listing(block))}</code></pre>", block.page)
    if not block.picture:
        html = f"<p>{writer.inline(block.lines)}</p>"
        html = f'<aside class="footnote">{html}</aside>' if block.kind == "footnote" else html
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
