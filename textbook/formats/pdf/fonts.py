"""Tells bold, italic, monospaced and mathematical fonts, and what their odd codes stand for."""

import re
from functools import lru_cache

from textbook.formats.pdf.page import Font

BOLD = re.compile(
    r"bold|black|heavy|demi|[-,]bd|-medi(?!um)|-sb|^(cm|ec|sf)(ss)?(bx|b\d|sx|bi)", re.I
)
ITALIC = re.compile(r"ital|obli|slant|kursiv|^(cm|ec|sf)(bx)?(ti|sl|mi)|(?-i:It$)", re.I)
MONO = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|^(cm|ec|sf|tx)(sl|i)?tt", re.I)
MATH = re.compile(r"math|^cm(mi|b?sy|ex)|^ms[ab]m|symbol|^mt.?(mi|sy|ex)|^r?[tp]x(mi|sy|ex)", re.I)
LARGE = re.compile(r"cmex|extension", re.I)
ITALIC_FLAG, BOLD_FLAG = 1 << 6, 1 << 18

UNPRINTABLE = dict.fromkeys([*range(32), *range(127, 160), *range(0xE000, 0xF900)], "")
UNPRINTABLE |= dict.fromkeys([0x200B, 0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF], "")
LIGATURES = dict(enumerate(["ff", "fi", "fl", "ffi", "ffl", "st", "st"], 0xFB00))
# PDFium gives code 2 for a hyphen that ends a line. Word's bullets are private-use codes.
COMMON = UNPRINTABLE | LIGATURES | {2: "-", 0x2010: "-", 0x2011: "-"}
COMMON |= dict.fromkeys([0xF0B7, 0xF0A7, 0xF0D8, 0xF076, 0xF0FC, 0xF0A8, 0xF06C, 0xF06E], "•")
# Fonts from TeX often come with no Unicode table, so their glyphs arrive as places in the font.
TEX_TEXT = {16: "“", 17: "”", 21: "–", 22: "—", 136: "•"}
TEX_TEXT |= dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 27))
TEX_TEXT |= dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 11))
TEX_LARGE = dict(zip(b"PXQYRZS[T\\pqrs", "∑∑∏∏∫∫⋃⋃⋂⋂√√√√", strict=True))
TEX_LARGE |= dict(zip(b"\0\1\2\3\x10\x11\x12\x13\x14\x15 !hi\x0c", "()[]()()[]()[]|", strict=True))
TEX_LARGE |= dict.fromkeys(b"bcdefgtuv", "")  # wide accents, and the pieces of a tall root
TEX_SYMBOLS = dict(zip(b"067hik", ["′", "\u0338", "", "⟨", "⟩", "‖"], strict=True))
CODES = [
    (LARGE, COMMON | TEX_LARGE),
    (re.compile(r"msam", re.I), COMMON | {ord("6"): "≤", ord(">"): "≥"}),
    (re.compile(r"cmmi|mathitalic", re.I), COMMON | {15: "ε", ord("`"): "ℓ"}),
    (re.compile(r"cmsy|mathsymbols", re.I), COMMON | TEX_SYMBOLS),
    (re.compile(r"msbm", re.I), COMMON | dict(zip(b"CNQRZ", "ℂℕℚℝℤ", strict=True))),
    (re.compile(r"wingdings", re.I), COMMON | dict.fromkeys(map(ord, "§Øvüln¨"), "•")),
    (re.compile(r"^$"), COMMON | TEX_TEXT),
]


def describe(name: str, flags: int, widths: dict[str, float]) -> Font:
    """`widths` gives some of the font's letters, each as a multiple of the font's size."""
    name = name.rpartition("+")[2]
    math = bool(MATH.search(name))
    return Font(
        name,
        bold=bool(BOLD.search(name) or flags & BOLD_FLAG),
        italic=bool(ITALIC.search(name) or (flags & ITALIC_FLAG and not math)),
        mono=bool(MONO.search(name)) or _equally_wide(widths, 8 if name else 1),
        math=math,
        large=bool(LARGE.search(name)),
    )


def _equally_wide(widths: dict[str, float], needed: int) -> bool:
    if len(widths) < needed:
        return False
    narrowest, widest = min(widths.values()), max(widths.values())
    return 0.45 < narrowest < 0.65 and widest < narrowest * 1.07


@lru_cache(maxsize=256)
def codes(name: str) -> dict[int, str]:
    """The table for `str.translate` that makes this font's text plain Unicode."""
    return next((table for pattern, table in CODES if pattern.search(name)), COMMON)
