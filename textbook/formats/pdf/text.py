"""Reads a page's characters from PDFium into lines, which end at any wide gap."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textbook.formats.pdf import fonts
from textbook.formats.pdf.page import Box, Font, Line, Span

WIDE_GAP = 1.0  # times the font's size
WORD = re.compile(r"[^ \r\n\t\xa0\u2000-\u200a]+")
ACCENTS = dict(
    zip(
        "´`¨ˆ˜ˇ˘˙˚¯˝¸",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u0304\u030b\u0327",
        strict=True,
    )
)
LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˘˙˚¯˝¸])([^\W\d_])")

# As a plain number, an object's address can be compared; as PDFium's pointer type it cannot.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, raw.FPDF_TEXTPAGE, ctypes.c_int)(
    ctypes.cast(raw.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Run(NamedTuple):
    """The characters of one text object."""

    start: int
    end: int
    font: int
    size: float
    base: float
    thick: bool  # outlined as well as filled, which is how a font with no bold is emboldened


def read_lines(page: pdfium.PdfPage, view: pdfium.PdfMatrix, paper: Box) -> list[Line]:
    characters = Characters(page.get_textpage(), view)
    runs = list(characters.runs())
    faces = {
        font: characters.font([run for run in runs if run.font == font])
        for font in {run.font for run in runs}
    }
    words = (word for run in runs for word in characters.words(run, faces[run.font]))
    lines = (Line(spans) for spans in _gather(words))
    return [line for line in lines if line.text and line.box.touches(paper)]


class Characters:
    def __init__(self, textpage: pdfium.PdfTextPage, view: pdfium.PdfMatrix) -> None:
        self.textpage, self.handle, self.view = textpage, textpage.raw, view
        self.rect = raw.FS_RECTF()
        codes = (raw.FPDFText_GetUnicode(self.handle, i) for i in range(textpage.count_chars()))
        self.text = "".join(chr(min(code, 0x10FFFF)) for code in codes)

    def runs(self) -> Iterator[Run]:
        """Only level text: what runs up a margin or across a page is a label or a watermark."""
        matrix, view, end = raw.FS_MATRIX(), self.view, 0
        addresses = [_object_at(self.handle, i) for i in range(len(self.text))]
        for address, group in groupby(addresses):
            start, end = end, end + len(list(group))
            if not address or self.text[start:end].isspace():
                continue
            raw.FPDFText_GetMatrix(self.handle, start, matrix)
            along = matrix.a * view.a + matrix.b * view.c
            if abs(matrix.a * view.b + matrix.b * view.d) >= 0.1 * along:
                continue
            item = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
            height = abs(matrix.c * view.b + matrix.d * view.d)
            yield Run(
                start,
                end,
                font=ctypes.cast(raw.FPDFTextObj_GetFont(item), ctypes.c_void_p).value or 0,
                size=self._size(start, height),
                base=view.on_point(matrix.e, matrix.f)[1],
                thick=raw.FPDFTextObj_GetTextRenderMode(item)
                == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
            )

    def _size(self, index: int, scale: float) -> float:
        size = abs(raw.FPDFText_GetFontSize(self.handle, index)) * scale
        if not 2 < size < math.inf:  # bitmap fonts may keep their scale to themselves
            raw.FPDFText_GetLooseCharBox(self.handle, index, self.rect)
            size = max(2, self.rect.top - self.rect.bottom)
        return round(size, 1)

    def font(self, runs: list[Run]) -> Font:
        name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
        raw.FPDFText_GetFontInfo(self.handle, runs[0].start, name, len(name), flags)
        places = {
            self.text[i]: (i, run.size) for run in runs[:20] for i in range(run.start, run.end)
        }
        widths = {}
        for letter, (index, size) in places.items():
            if letter.isascii() and letter.isalnum():
                left, right = self.edges(index)
                widths[letter] = (right - left) / size
        if name.value:  # digits are equally wide in most fonts
            widths = {letter: width for letter, width in widths.items() if letter.isalpha()}
        return fonts.describe(name.value.decode("latin-1"), flags.value, widths)

    def edges(self, index: int) -> tuple[float, float]:
        rect, view = self.rect, self.view
        raw.FPDFText_GetLooseCharBox(self.handle, index, rect)
        one = rect.left * view.a + rect.top * view.c + view.e
        other = rect.right * view.a + rect.bottom * view.c + view.e
        return (one, other) if one < other else (other, one)

    def words(self, run: Run, font: Font) -> Iterator[Span]:
        codes = fonts.codes(font.name)
        font = font._replace(bold=True) if run.thick else font
        for word in WORD.finditer(self.text, run.start, run.end):
            start, end = word.span()
            text = word[0].translate(codes)
            if not text.isascii():  # letters beyond the basic plane arrive as two halves
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            if text:
                space = " " if self.text[start - 1].isspace() else ""
                left, right = self.edges(start)[0], self.edges(end - 1)[1]
                yield Span(
                    space + text, font, run.size, min(left, right), max(left, right), run.base
                )


def _gather(words: Iterator[Span]) -> Iterator[list[Span]]:
    spans: list[Span] = []
    for word in words:
        if spans and not _follows(spans, word):
            yield _composed(spans)
            spans = []
        if not spans:
            spans.append(word)
            continue
        last = spans[-1]
        word.text = spaced(last, word)
        if (last.font, last.size) == (word.font, word.size) and abs(last.base - word.base) < 1:
            last.text += word.text
            last.right = word.right
        else:
            spans.append(word)
    if spans:
        yield _composed(spans)


def _follows(spans: list[Span], word: Span) -> bool:
    first, last = spans[0], spans[-1]
    size = max(first.size, last.size, word.size)
    gap = word.left - last.right
    reach = 0.95 if word.font.math or last.font.math else 0.6
    level = min(abs(word.base - first.base), abs(word.base - last.base)) < reach * size
    return level and -2 * size < gap < WIDE_GAP * size


def spaced(last: Span, word: Span) -> str:
    """The text of `word` with the space that parts it from `last`: in code, all the spaces."""
    text = word.text.lstrip()
    gap = word.left - last.right
    if last.font.mono and word.font.mono:
        return " " * min(80, max(0, round(gap / pitch(word)))) + text
    needed = 0.08 if word.text[0] == " " else 0.2
    return " " + text if gap > needed * word.size else text


def pitch(span: Span) -> float:
    """The width of one character of a monospaced span."""
    return max(1, (span.right - span.left) / max(1, len(span.text.strip())))


def _composed(spans: list[Span]) -> list[Span]:
    """Puts accents that were printed apart from their letters on them."""
    for span in spans:
        if not span.text.isascii():
            text = span.text if span.font.mono else LOOSE_ACCENT.sub(_accented, span.text)
            span.text = unicodedata.normalize("NFC", text)
    return spans


def _accented(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + ACCENTS[match[1]])
    return letter if len(letter) == 1 else match[0]
