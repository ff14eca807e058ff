"""Numbers as people and spreadsheets write them."""

import math
import re
from functools import lru_cache

from textbook.errors import Refusal

_PLAIN_SIGNS = str.maketrans("−－＋．，％０１２３４５６７８９", "--+.,%0123456789")
_NUMBER = re.compile(r"[+-]?(\d+(?:[.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,. '’\xa0\u202f])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@lru_cache(maxsize=1024)
def number(cell: str) -> float:
    """The value of a number as people write it, such as `0,5`, `1e-3`, `50%` or `1 200.5`."""
    text = cell.strip().translate(_PLAIN_SIGNS)
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if _AMBIGUOUS.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise Refusal(f"“{cell}” could be {whole} or {decimal}. Write one of those.")
    if not _NUMBER.fullmatch(text) and (grouped := _THOUSANDS.fullmatch(text)):
        text = text.replace(grouped[1], "")
    if not _NUMBER.fullmatch(text) or math.isinf(value := float(text.replace(",", "."))):
        raise Refusal(f"“{cell[:40]}” is not a number.")
    return value / scale
