"""Finding a quotation in a passage's HTML, and marking it there.

Places are counted in letters: the characters of the text that are not white space. A browser, a
passage's plain text and its HTML all differ in their spaces, and marking moves no letter.
"""

import re
from html import escape, unescape
from itertools import accumulate

from rapidfuzz.fuzz import partial_ratio_alignment

from textbook.language import Span

SHORTEST_INEXACT = 20  # letters; a shorter quotation would resemble too much
LEAST_LIKENESS = 75
LONGEST_WORD = 12

_TAG = r'<(?:[^>"]|"[^"]*")*+>'  # enough for sanitised HTML
_TAGS = re.compile(_TAG)
_PIECES = re.compile(rf"(<math\b.*?</math>|{_TAG})", re.DOTALL)
_PIECES_AND_CONTROLS = re.compile(
    rf"(<math\b.*?</math>|<a\b.*?</a>|<summary\b.*?</summary>|{_TAG})", re.DOTALL
)


def count_letters(text: str) -> int:
    return len("".join(text.split()))


def locate(quote: str, html: str, near: int = 0, *, exact: bool = False) -> Span | None:
    """The occurrence nearest to the letter `near` or, failing any, what an edit has made of it."""
    text = _read(html)
    wanted, letters = "".join(quote.split()), "".join(text.split())
    if not wanted:
        return None
    around = (letters.rfind(wanted, 0, near + len(wanted)), letters.find(wanted, near))
    if starts := [start for start in around if start >= 0]:
        start = min(starts, key=lambda start: abs(start - near))
        return start, start + len(wanted)
    if exact or min(len(wanted), len(letters)) < SHORTEST_INEXACT:
        return None
    found = partial_ratio_alignment(wanted, letters, score_cutoff=LEAST_LIKENESS)
    if found is None:
        return None
    edges = [0, *accumulate(map(count_letters, re.split(r"\b", text)))]
    return _snap(found.dest_start, edges), _snap(found.dest_end, edges)


def wrap(html: str, span: Span, tag: str, attributes: str = "") -> str:
    """Puts the letters of `span` in elements. A formula is taken whole, and links never nest."""
    opening, closing = f"<{tag} {attributes}".strip() + ">", f"</{tag}>"
    pieces = (_PIECES_AND_CONTROLS if tag == "a" else _PIECES).split(html)
    start, end = span
    for index, piece in enumerate(pieces):
        if end <= 0:
            break
        text = _read(piece)
        length = count_letters(text)
        if length and start < length and index % 2 == 0:
            before, inside, after = _cut(text, start, end)
            pieces[index] = f"{before}{opening}{inside}{closing}{after}"
        elif length and start < length and piece.startswith("<math"):
            pieces[index] = f"{opening}{piece}{closing}"
        start, end = start - length, end - length
    return "".join(pieces)


def _read(html: str) -> str:
    return unescape(_TAGS.sub("", html))


def _snap(place: int, edges: list[int]) -> int:
    edge = min(edges, key=lambda edge: abs(edge - place))
    return edge if abs(edge - place) <= LONGEST_WORD else place


def _cut(text: str, start: int, end: int) -> list[str]:
    first = 0 if start < 0 else _skip(text, start + 1) - 1
    last = _skip(text, end)
    return [escape(part, quote=False) for part in (text[:first], text[first:last], text[last:])]


def _skip(text: str, letters: int) -> int:
    """The index just after so many letters, or the text's end if it has fewer."""
    index, missing = 0, letters
    while missing and index < len(text):
        step = text[index : index + missing]
        index, missing = index + len(step), missing - count_letters(step)
    return index
