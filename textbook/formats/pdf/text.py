"""Joins a page's words into lines, which end at any wide gap."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from textbook.formats.pdf.page import Box, Line, Span

WIDE_GAP = 1.0  # times the font's size


def join_words(words: Iterator[Span], paper: Box) -> list[Line]:
    lines = (Line(spans) for spans in _gather(words))
    return [line for line in lines if line.text and line.box.touches(paper)]


def _gather(words: Iterator[Span]) -> Iterator[list[Span]]:
    spans: list[Span] = []
    for word in words:
        if len(spans) == 1 and _is_drop_cap(spans[0], word):
            spans[0] = replace(word, text=spans[0].text, left=spans[0].left, right=word.left)
            word.text = word.text if spans[0].text.strip() in "AI" else word.text.lstrip()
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


def _is_drop_cap(letter: Span, word: Span) -> bool:
    tall = letter.size > 1.8 * word.size and 0.5 * word.size < letter.base - word.base < letter.size
    beside = abs(word.left - letter.right) < 1.5 * word.size
    return tall and beside and len(letter.text.strip(' "“')) == 1 and letter.text.isupper()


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
    needed = -0.3 if word.text[0] == " " else 0.17  # an italic f leans over its spaces
    if last.text[-1:].isupper() and text.isupper():  # capitals are often spaced out
        needed = 0.2
    return " " + text if gap > needed * word.size else text


def pitch(span: Span) -> float:
    """The width of one character of a monospaced span."""
    return max(1, (span.right - span.left) / max(1, len(span.text.strip())))


def _composed(spans: list[Span]) -> list[Span]:

    for before, span in pairwise(spans):
        if before.text.endswith("\u0338") and span.text.strip():  # TeX strikes a sign beforehand
            sign = span.text.lstrip()
            before.text, span.text = before.text[:-1], sign[0] + "\u0338" + sign[1:]
    for span in spans:
        span.text = unicodedata.normalize("NFC", span.text)
    return spans
