"""Numbers as students type them."""

import math
import re
import unicodedata
from decimal import Decimal, DecimalException

from textbook.errors import Refusal

_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_MIXED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_SYMBOLS = str.maketrans("−–—‐×·⋅x⁄÷", "----****//")
_DIGITS = r"\d[\d.,]*|[.,]\d+"
_NUMBER = re.compile(
    rf"""(?P<sign>[+-])?\ ?(?:
        (?P<whole>\d+)\ (?P<top>\d+)/(?P<bottom>\d+)
      | (?P<dividend>{_DIGITS})\ ?/\ ?(?P<divisor>[+-]?(?:{_DIGITS}))
      | (?P<mantissa>{_DIGITS})(?:\ ?e(?P<exponent>[+-]?\d+))?
      | (?:(?P<factor>{_DIGITS})\ ?\*\ ?)?10\ ?(?:\^|\*\*)\ ?\(?(?P<power>[+-]?\d+)\)?
    )""",
    re.VERBOSE | re.ASCII,
)
_SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?![\d/]))")
_UNREADABLE = "That is not a number that we can read. Try a form like 0.25, 1/4 or 2.5e-1."


def read_number(typed: str) -> float:
    """Reads decimals, fractions and powers of ten, and refuses what could mean two numbers."""
    text = _SUPERSCRIPT.sub(lambda power: f"^{power[0]}", _MIXED_FRACTION.sub(" ", typed))
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).split())
    if text.endswith("%"):
        raise Refusal("Type the number alone, without the % sign.")
    match = _NUMBER.fullmatch(_SPACED_THOUSANDS.sub("", text))
    if not match:
        raise Refusal(_UNREADABLE)
    try:
        exact = _value(match)
    except DecimalException:
        raise Refusal(_UNREADABLE) from None
    value = float(exact)
    if not math.isfinite(value) or (exact and not value):
        raise Refusal("That number is too large or too small to check.")
    return -value if match["sign"] == "-" else value


def _value(match: re.Match[str]) -> Decimal:
    if match["whole"]:
        return Decimal(match["whole"]) + Decimal(match["top"]) / Decimal(match["bottom"])
    if match["dividend"]:
        return Decimal(_plain(match["dividend"])) / Decimal(_plain(match["divisor"]))
    digits = match["mantissa"] or match["factor"] or "1"
    return Decimal(f"{_plain(digits)}e{match['exponent'] or match['power'] or 0}")


def _plain(digits: str) -> str:
    """The digits with a decimal point and no grouping."""
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", digits):
        either, other = digits.replace(",", ""), digits.replace(",", ".")
        raise Refusal(f"{digits} could mean {either} or {other}. Type the one that you mean.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        return digits.replace(",", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*|\.\d{3})", digits):
        return digits.replace(".", "").replace(",", ".")
    return digits.replace(",", ".")
