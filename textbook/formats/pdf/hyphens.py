"""Tells a hyphen that only broke a word at a line's end from one that belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
HEAD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-$")
TAIL = re.compile(r"[^\W\d_]+")
SUSPENDED = frozenset(["and", "or", "und", "oder", "bzw"])  # "pre- and post-war"
UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
ADDRESS = re.compile(r"(https?:|www\.|\w\w\.\w{2,}[./])\S*$")


class Spelling:
    """How the book spells its words where no line ends in them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.words: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()
        broken: list[tuple[str, str]] = []
        head = None
        for line in lines:
            words = WORD.findall(line.lower())
            if head and words:
                broken.append((head[1].lower(), words.pop(0)))
            if head := HEAD.search(line[-60:]):
                words = words[:-1]
            for word in words:
                parts = word.split("-")
                self.words.update(parts)
                if len(parts) > 1:
                    self.pairs.update(pairwise(parts))
        # Word processors and browsers seldom break words, so their hyphens are all real.
        self.breaks_words = sum(a + b in self.words for a, b in broken) > 0.2 * len(broken)

    def joint(self, above: str, below: str) -> tuple[bool, str]:
        """Whether the last character of `above` goes, and what stands between the two lines."""
        if above.endswith("\xad"):
            return True, ""
        if ADDRESS.search(above[-200:]) and _address_goes_on(above, below):
            return False, ""
        head, tail = HEAD.search(above[-60:]), TAIL.match(below)
        if head and tail:
            if tail[0] in SUSPENDED and head[1].lower() + tail[0] not in self.words:
                return False, " "
            return self._only_broken(head[1], tail[0]), ""
        tight = above.endswith(("-", "—", "–", "/")) and above[-2:-1].strip()
        return False, "" if tight or (UNSPACED.match(above[-1]) and UNSPACED.match(below)) else " "

    def _only_broken(self, head: str, tail: str) -> bool:
        first, second = head.lower(), tail.lower()
        whole, hyphenated = self.words[first + second], self.pairs[first, second]
        if whole or hyphenated:
            return whole >= hyphenated
        if not self.breaks_words or len(head) < 2 or head[-1].isupper() != tail[0].isupper():
            return False
        return not all(len(part) > 3 and part in self.words for part in (first, second))


def _address_goes_on(above: str, below: str) -> bool:
    word = below.split(maxsplit=1)[0].rstrip(".,;)")
    if above[-1] in "-_=?#:":
        return True
    return above[-1] in "./" and bool(re.search(r"\w[./_]\w|/$|^(html?|pdf|com|org|py)$", word))
