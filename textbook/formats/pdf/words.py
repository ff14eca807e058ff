"""Reads a page's words from PDFium, each with its font and its place."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple
from unicodedata import normalize

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from textbook.formats.pdf import fonts
from textbook.formats.pdf.page import Font, Span

# After a hyphen at a line's end, which it gives as code 2, PDFium puts no line break.
WORD = re.compile(r"[^ \r\n\t\xa0\u2000-\u200a\x02]+\x02?|\x02")
PLAIN = re.compile(r"[^\W\d_]{3,}[.,;:]?")
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
ACCENTS |= {"˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "¯": "\u0304", "¸": "\u0327"}
ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
NEAR = sorted(range(-120, 120), key=abs)  # an accent may come at the end of its letter's line
SAMPLE = 40  # words of a font, whose letters show whether it is monospaced


def _by_address(function: Any, *arguments: Any) -> Any:
    """The same PDFium function with plain numbers for pointers, which can be compared."""
    address = ctypes.cast(function, ctypes.c_void_p).value
    assert address
    return ctypes.CFUNCTYPE(ctypes.c_void_p, *arguments)(address)


_object_at = _by_address(raw.FPDFText_GetTextObject, raw.FPDF_TEXTPAGE, ctypes.c_int)
_font_of = _by_address(raw.FPDFTextObj_GetFont, ctypes.c_void_p)


class Setting(NamedTuple):
    """How the characters of one text object are set."""

    font: int
    size: float
    base: float
    thick: bool  # outlined as well as filled, which is how a font with no bold is emboldened


Piece = tuple[int, int, Setting]  # a word, or a part of one, as a range of characters


def read_words(characters: "Characters") -> Iterator[Span]:
    characters.put_accents()
    pieces = list(characters.pieces())
    by_font: dict[int, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_font[piece[2].font].append(piece)
    faces = {font: characters.font(own[:SAMPLE]) for font, own in by_font.items()}
    for start, end, setting in pieces:
        font = faces[setting.font]
        text = characters.text[start:end].translate(fonts.codes(font.name))
        if not text.isascii():  # letters beyond the basic plane arrive as two halves
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if text.strip():
            before = characters.text[start - 1]
            space = " " if before.isspace() and before != "\n" else ""
            font = font._replace(bold=True) if setting.thick else font
            yield Span(
                space + text, font, setting.size, *characters.extent(start, end), setting.base
            )


class Characters:
    def __init__(self, textpage: pdfium.PdfTextPage, view: pdfium.PdfMatrix) -> None:
        self.textpage, self.handle, self.view = textpage, textpage.raw, view
        self.rect, self.matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self.settings: dict[int | None, Setting | None] = {None: None}
        self.sideways = 0  # characters that `pieces` has passed over
        codes = [raw.FPDFText_GetUnicode(self.handle, i) for i in range(textpage.count_chars())]
        self.text = "".join([chr(code) if code < 0x110000 else "\0" for code in codes])

    def put_accents(self) -> None:
        """TeX may print an accent as a character of its own, over or under the letter."""
        letters = list(self.text)
        for accent in islice(ACCENT.finditer(self.text), 300):
            if (index := self._letter_under(accent.start())) is not None:
                joined = normalize("NFC", letters[index].replace("ı", "i") + ACCENTS[accent[0]])
                if len(joined) == 1:
                    letters[index], letters[accent.start()] = joined, "\x7f"
        self.text = "".join(letters)

    def _letter_under(self, accent: int) -> int | None:
        left, bottom, right, top = self.textpage.get_charbox(accent)
        x, y = (left + right) / 2, (bottom + top) / 2
        for index in (accent + step for step in NEAR if 0 <= accent + step < len(self.text)):
            if self.text[index].isalpha() and self.text[index] not in ACCENTS:
                left, bottom, right, top = self.textpage.get_charbox(index, loose=True)
                if left < x < right and bottom < y < top + (top - bottom) / 4:
                    return index
        return None

    def pieces(self) -> Iterator[Piece]:
        for word in WORD.finditer(self.text):
            for start, end, address in self._objects(word):
                if address not in self.settings:
                    self.settings[address] = self._setting(address, start)
                if setting := self.settings[address]:
                    yield start, end, setting
                else:
                    self.sideways += end - start

    def _objects(self, word: re.Match[str]) -> Iterator[tuple[int, int, int]]:
        """Browsers make an object of each letter, so a plain word is judged by its two ends."""
        start, end = word.span()
        first, last = _object_at(self.handle, start), _object_at(self.handle, end - 1)
        if first == last or (PLAIN.fullmatch(word[0]) and _font_of(first) == _font_of(last)):
            yield start, end, first
            return
        for address, group in groupby(range(start, end), lambda i: _object_at(self.handle, i)):
            indices = list(group)
            yield indices[0], indices[-1] + 1, address

    def _setting(self, address: int, index: int) -> Setting | None:
        """None for text that runs up a margin or across the page: a stamp or a watermark."""
        matrix, view = self.matrix, self.view
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        along = matrix.a * view.a + matrix.b * view.c
        if abs(matrix.a * view.b + matrix.b * view.d) >= 0.1 * along:
            return None
        scale = matrix.c * view.b + matrix.d * view.d
        size = abs(raw.FPDFText_GetFontSize(self.handle, index) * scale)
        if not 2 < size < math.inf:  # bitmap fonts may keep their scale to themselves
            raw.FPDFText_GetLooseCharBox(self.handle, index, self.rect)
            size = max(2, self.rect.top - self.rect.bottom)
        mode = raw.FPDFTextObj_GetTextRenderMode(ctypes.cast(address, raw.FPDF_PAGEOBJECT))
        base = view.on_point(matrix.e, matrix.f)[1]
        thick = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        return Setting(_font_of(address), round(size, 1), base, thick)

    def font(self, sample: list[Piece]) -> Font:
        first, _, setting = sample[0]
        name, flags = ctypes.create_string_buffer(128), ctypes.c_int()
        raw.FPDFText_GetFontInfo(self.handle, first, name, len(name), flags)
        places = {
            self.text[i]: (i, s.size) for start, end, s in sample for i in range(start, end - 1)
        }
        widths = {
            letter: (self._origin(index + 1) - self._origin(index)) / size
            for letter, (index, size) in places.items()
            if letter.isascii() and (letter.isalpha() or (letter.isdigit() and not name.value))
        }
        if not (name.value or widths):
            left, right = self.extent(first, first + 1)
            widths = {self.text[first]: (right - left) / setting.size}
        return fonts.describe(name.value.decode("latin-1"), flags.value, widths)

    def _origin(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.handle, index, x, y)
        return self.view.on_point(x.value, y.value)[0]

    def extent(self, start: int, end: int) -> tuple[float, float]:
        rect, view, edges = self.rect, self.view, []
        for index in (start, end - 1):
            raw.FPDFText_GetLooseCharBox(self.handle, index, rect)
            edges.append(rect.left * view.a + rect.top * view.c)
            edges.append(rect.right * view.a + rect.bottom * view.c)
        return min(edges) + view.e, max(edges) + view.e
