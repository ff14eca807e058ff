"""Finds the blocks that look like headings."""

from dataclasses import dataclass

from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.markup import Writer
from textbook.formats.pdf.page import Body
from textbook.formats.pdf.wording import LABEL, NUMBER, SENTENCE_END

Style = tuple[float, bool]  # size and boldness, so that the greater stands out more


@dataclass(slots=True, eq=False)
class Title:
    """A heading, printed as `blocks[start:end]`. One that only a bookmark names has no block."""

    start: int
    end: int
    page: int
    printed: str
    style: Style
    over_text: bool = False  # unlike the lines of a title page
    over_entries: bool = False  # as the titles of the contents and the index are
    name: str = ""  # what the bookmarks call it
    level: int | None = None  # 0 for a part, 1 a chapter, 2 a section; None where not yet known

    @property
    def depth(self) -> int:
        """2 for "3.1 Cells", and 0 for a heading with no number."""
        number = NUMBER.match(self.printed) or NUMBER.match(self.name)
        return number["number"].removesuffix(".0").count(".") + 1 if number else 0

    @property
    def label(self) -> str | None:
        """ "part", "chapter" or "appendix", where the heading says that it is one."""
        label = LABEL.match(self.printed) or LABEL.match(self.name)
        return label.lastgroup if label else None


def find_titles(blocks: list[Block], writer: Writer) -> list[Title]:
    titles: list[Title] = []
    for index, block in enumerate(blocks):
        if not _stands_out(block, writer.body):
            continue
        title = title_at(blocks, index, writer)
        above = blocks[index - 1]
        if index and above.page == block.page and above.rows and _only_a_number(above, block):
            if titles and titles[-1].end == index:
                titles.pop()
            title.start, title.printed = index - 1, f"{above.text} {title.printed}"
        titles.append(title)
    return titles


def title_at(blocks: list[Block], index: int, writer: Writer) -> Title:
    block = blocks[index]
    line = block.lines[0]
    style = (round(line.size * 2) / 2, line.font.bold)
    below = [other for other in blocks[index + 1 : index + 5] if other.page == block.page]
    return Title(
        index,
        index + 1,
        block.page,
        writer.plain(block.lines),
        style,
        over_text=any(len(other.rows) > 1 and other.lines[0].words > 6 for other in below),
        over_entries=sum(other.kind == "entry" for other in below) > len(below) / 2,
    )


def _only_a_number(above: Block, block: Block) -> bool:
    """As "Chapter 3" or a large "3" stands over a chapter's name."""
    if LABEL.match(block.text) or NUMBER.match(block.text):
        return False
    large = above.lines[0].size >= block.lines[0].size
    return bool(LABEL.fullmatch(above.text)) or (above.text.isdecimal() and large)


def _stands_out(block: Block, body: Body) -> bool:
    lines, text = block.lines, block.text
    if block.kind not in ("paragraph", "item") or len(lines) > 4 or len(text) > 200:
        return False
    if not any(map(str.isalpha, text)) or lines[0].size < 0.95 * body.size:
        return False
    if lines[0].size > 1.25 * body.size:
        return True
    if lines[0].size > 1.07 * body.size:
        return len(lines) < 3 and (not text.endswith(".") or lines[0].font.bold)
    if len(lines) > 2 or (SENTENCE_END.search(text) and not text.endswith("?")):
        return False
    bold = all(span.font.bold or span.font.mono for line in lines for span in line.spans)
    bold = bold and lines[0].font.bold and not body.font.bold
    return (bold and text[0].isalnum()) or bool(LABEL.match(text) and text.isupper())
