"""Writes blocks of text as HTML."""

import re
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise
from statistics import median

from textbook.formats.pdf.blocks import Block
from textbook.formats.pdf.hyphens import Spelling
from textbook.formats.pdf.page import Body, Line, Span
from textbook.formats.pdf.text import pitch


@dataclass(slots=True)
class Piece:
    text: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Writer:
    body: Body
    spelling: Spelling

    def plain(self, lines: list[Line]) -> str:
        return " ".join("".join(piece.text for piece in self._pieces(lines)).split())

    def inline(self, lines: list[Line], skip: int = 0) -> str:
        """The lines as one run of text, without its first `skip` characters."""
        pieces = self._pieces(lines)
        for piece in pieces:
            piece.text, skip = piece.text[skip:], max(0, skip - len(piece.text))
        html = ""
        for tags, group in groupby((p for p in pieces if p.text), lambda piece: piece.tags):
            text = "".join(piece.text for piece in group)
            inner = escape(text.strip(), quote=False)
            for tag in tags if inner else ():
                inner = f"<{tag}>{inner}</{tag}>"
            html += " " * text.startswith(" ") + inner + " " * text.endswith(" ")
        return re.sub(r"</(su[bp])><\1>", "", html).strip()

    def _pieces(self, lines: list[Line]) -> list[Piece]:
        pieces: list[Piece] = []
        above = ""
        for line in lines:
            new = [Piece(span.text, self._tags(span, line)) for span in line.spans]
            new[0].text = new[0].text.lstrip()
            if pieces:
                shorten, between = self.spelling.joint(above, line.text)
                pieces[-1].text = pieces[-1].text[: -1 if shorten else None] + between
                above = "" if between else above[-200:]
            above += line.text
            pieces += new
        for piece in pieces:
            piece.text = piece.text.replace("\xad", "")
        return pieces

    def _tags(self, span: Span, line: Line) -> tuple[str, ...]:
        font, usual = span.font, self.body.font
        rise = (line.base - span.base) / line.size if span.size < 0.9 * line.size else 0
        marks = {
            "code": font.mono and not usual.mono,
            "i" if font.math else "em": font.italic and not usual.italic,
            "strong": font.bold and not usual.bold,
            "sup": rise > 0.15,
            "sub": rise < -0.08,
        }
        return tuple(tag for tag, marked in marks.items() if marked)


def listing(block: Block) -> str:
    """A block of code as plain text, with its indentation and its empty lines."""
    width = median(pitch(line.spans[0]) for line in block.lines)
    margin = min(row.indent for row in block.rows)
    steps = [b.base - a.base for a, b in pairwise(block.lines)]
    leading = min([step for step in steps if step > width] + [1.5 * block.lines[0].size])
    text = ""
    for row, step in zip(block.rows, [0, *steps], strict=True):
        text += "\n\n" if step > 1.6 * leading else "\n"
        text += " " * min(80, round((row.indent - margin) / width)) + row.line.text
    return text.lstrip("\n")
