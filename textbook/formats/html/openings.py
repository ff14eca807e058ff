"""Keeps a chapter's own text from being filed under "Exercises" or "Credits"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from textbook.formats.markup import plain_text
from textbook.formats.outline import Block, Heading, Item, matter_of, slugify

CLOSING = re.compile(r"(?:^|-)(?:exercises|(?:review|reading)-questions|problems|key-terms)$")
OPENING_WORDS = 20


def with_opening_sections(items: list[Item]) -> Iterator[Item]:
    """Where a chapter's first section is one that closes it, its text gets a section too."""
    headings = [(p, h) for p, h in enumerate(items) if isinstance(h, Heading) and not h.minor]
    added = {}
    path: list[Heading] = []
    for (start, heading), (stop, first) in pairwise(headings):
        path = [*(above for above in path if above.level < heading.level), heading]
        chapter = not heading.part and all(above.part for above in path[:-1])
        if chapter and first.level > heading.level and _closes(first.title):
            blocks = (item for item in items[start:stop] if isinstance(item, Block))
            if sum(len(plain_text(block.html).split()) for block in blocks) > OPENING_WORDS:
                added[start] = Heading(first.level, heading.title)
    for place, item in enumerate(items):
        yield item
        if place in added:
            yield added[place]


def _closes(title: str) -> bool:
    slug = slugify(title)
    return bool(CLOSING.search(slug)) or (matter_of(title) != "body" and slug != "welcome")
