"""How many of each section's gold concepts a method's lists hold."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import Stemmer

from recommender.evaluation.results import Cell
from textbook.concepts.data import Phrases
from textbook.concepts.labels import LabelledBook

TOP = 10
LONGEST_LIST = 150
_PORTER = Stemmer.Stemmer("porter")

Lists = Mapping[str, Phrases]  # by section


@dataclass(frozen=True, slots=True)
class Tally:
    hits: int = 0
    offered: int = 0
    gold: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.hits + other.hits, self.offered + other.offered, self.gold + other.gold)

    @property
    def f1(self) -> float:
        return 2 * self.hits / (self.offered + self.gold)

    def cells(self) -> list[Cell]:
        return [self.hits / max(self.offered, 1), self.hits / self.gold, self.f1]


def tally(lists: Lists, gold: LabelledBook, sections: Iterable[str] | None = None) -> Tally:
    """Micro counts over the sections that have gold. A gold concept can be hit only once."""
    total = Tally()
    for section in gold.concepts if sections is None else sections:
        wanted = {frozenset(map(_normal, names)) for names in gold.concepts[section]}
        offered = {_normal(phrase) for phrase, _ in lists[section]}
        hits = min(sum(not names.isdisjoint(offered) for names in wanted), len(offered))
        total += Tally(hits, len(lists[section]), len(wanted))
    return total


def shorten(lists: Lists, length: int) -> Lists:
    return {section: phrases[:length] for section, phrases in lists.items()}


@lru_cache(maxsize=100_000)
def _normal(phrase: str) -> str:
    """In lower case, without bracketed text or punctuation, and Porter-stemmed."""
    words = re.findall(r"[^\W_]+", re.sub(r"\([^)]*\)", " ", phrase.lower()))
    return " ".join(_PORTER.stemWords(words))
