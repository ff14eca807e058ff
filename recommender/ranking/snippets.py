"""The few sentences of a passage that a card shows."""

import re
from collections.abc import Sequence

LONGEST = 420
# A sentence that opens like this makes no sense without the one before it.
_REFERS_BACK = re.compile(
    r"(?:It|Its|They|Their|He|His|She|Her|This|These|That|Those|Such|However|Thus|But)\b"
)


def snippet(sentences: Sequence[str], scores: Sequence[float]) -> str:
    """The best-scoring sentence, with what it refers back to and a neighbour that also matches."""
    best = max(range(len(sentences)), key=scores.__getitem__)
    first = last = best

    def fits(start: int, end: int) -> bool:
        inside = start >= 0 and end < len(sentences)
        return inside and len(" ".join(sentences[start : end + 1])) <= LONGEST

    while first > 0 and _REFERS_BACK.match(sentences[first]):
        if first < best and not fits(first - 1, last):
            break
        first -= 1
    matches = scores[best] / 2
    if fits(first, last + 1) and (scores[last + 1] >= matches or len(sentences[best]) < 100):
        last += 1
    elif fits(first - 1, last) and scores[first - 1] >= matches:
        first -= not _REFERS_BACK.match(sentences[first - 1])
    return " ".join(map(_shorten, sentences[first : last + 1]))


def _shorten(sentence: str) -> str:
    return sentence if len(sentence) <= LONGEST else sentence[:LONGEST].rsplit(" ", 1)[0] + " …"
