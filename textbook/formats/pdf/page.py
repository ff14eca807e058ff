"""What stands on a page. Lengths are in points from the top left corner of the page as shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

PROSE_WORDS = 6  # a line of this many words is running text rather than a label or a cell


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def touches(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Font(NamedTuple):
    name: str = ""
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False
    large: bool = False  # TeX's brackets and operators, which hang from their baseline


@dataclass(slots=True)
class Span:
    """Text in one font on one baseline. It starts with a space if one precedes it."""

    text: str
    font: Font
    size: float
    left: float
    right: float
    base: float

    @property
    def hangs(self) -> bool:
        return self.font.large or (self.font.math and self.text.strip() == "√")


class Line:
    """Spans that are read from left to right. `cells` counts the stretches between wide gaps."""

    __slots__ = ("base", "box", "cells", "font", "size", "spans", "text", "words")

    def __init__(self, spans: list[Span], cells: int = 1) -> None:
        self.spans, self.cells = spans, cells
        self.text = "".join(span.text for span in spans).strip()
        self.words = sum(len(word) > 1 and word[:2].isalpha() for word in self.text.split())
        main = max(spans, key=lambda span: (not span.font.mono, len(span.text) * span.size**3))
        self.font, self.size, self.base = main.font, main.size, main.base
        self.box = Box(
            min(span.left for span in spans),
            self.base - 0.8 * self.size,
            max(span.right for span in spans),
            self.base + 0.2 * self.size,
        )

    def share(self, trait: Literal["bold", "italic", "mono", "math"]) -> float:
        marked = sum(len(span.text) for span in self.spans if getattr(span.font, trait))
        return marked / sum(len(span.text) for span in self.spans)

    @property
    def prose(self) -> bool:
        return self.words >= PROSE_WORDS or (self.box.width > 18 * self.size and self.cells == 1)

    @property
    def ink(self) -> Box:
        """The box with everything raised or lowered in it."""
        top = min(span.base - (0.1 if span.hangs else 0.85) * span.size for span in self.spans)
        bottom = max(span.base + (1.5 if span.hangs else 0.3) * span.size for span in self.spans)
        return Box(self.box.left, top, self.box.right, bottom)


class Shape(NamedTuple):
    """Something drawn. A `rule` is a level or upright line or rectangle."""

    kind: Literal["rule", "curve", "bitmap"]
    box: Box


@dataclass(slots=True)
class Picture:
    """A part of a page that is shown as it is printed, with the text that stands in it."""

    kind: Literal["figure", "table", "formula"]
    box: Box
    lines: list[Line] = field(default_factory=list)

    def take(self, other: "Line | Picture") -> None:
        self.box = around([self.box, other.ink if isinstance(other, Line) else other.box])
        self.lines += [other] if isinstance(other, Line) else other.lines


@dataclass(slots=True)
class Page:
    number: int  # from 1
    box: Box
    lines: list[Line]
    shapes: list[Shape]
    sideways: int  # how many of its characters are turned, and so in no line


class Body(NamedTuple):
    """How a book's running text is set."""

    font: Font
    size: float
    leading: float  # from baseline to baseline, as a multiple of the size


def find_body(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    prose = [line for line in lines if line.prose and not line.font.mono]
    if len(prose) < len(lines) / 20:
        prose = lines
    styles: Counter[tuple[Font, float]] = Counter()
    for line in prose:
        styles[line.font, line.size] += len(line.text)
    font, size = styles.most_common(1)[0][0]
    steps = Counter(
        round((below.base - above.base) / size, 2)
        for above, below in pairwise(prose)
        if above.size == below.size == size and 0.9 < (below.base - above.base) / size < 3
        if not above.text.endswith((".", "?", "!", ":"))
    )
    return Body(font, size, steps.most_common(1)[0][0] if steps else 1.25)
