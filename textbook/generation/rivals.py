"""Wrong options: concepts of the answer's kind that the clue does not fit."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from math import fsum, log, sqrt

from textbook.generation.clues import Clue
from textbook.generation.rules import Strength
from textbook.generation.usage import Usage

NEAREST, NEAREST_KIN = 25, 10  # to each side in teaching order; kin share a word with the answer
SAME_MEANING = 0.6  # the likeness of two definitions from which they may be of one thing
FITS_TOO = {  # the share of a clue, said of another concept too, that rules that concept out
    Strength.GLOSSARY: 0.8,
    Strength.DEFINES: 0.7,
    Strength.DESCRIBES: 0.5,
    Strength.KEY: 0.35,
    Strength.USES: 0.25,
}


class Rivals:
    def __init__(
        self, usages: Sequence[Usage], clues: Mapping[Usage, list[Clue]], sections: Sequence[str]
    ) -> None:
        self._section = {key: place for place, key in enumerate(sections)}
        self._said = {usage: _said_of(usage, clues.get(usage, [])) for usage in usages}
        counts = Counter(stem for said in self._said.values() for stem in said)
        self._rarity = {stem: log(1 + len(usages) / count) for stem, count in counts.items()}
        self._mass = {usage: self._weigh(said) or 1 for usage, said in self._said.items()}
        self._genus = {usage: _genus(clues.get(usage, [])) for usage in usages}
        sure = [usage for usage in usages if usage.is_sure or clues.get(usage)]
        self._order = sorted(sure, key=lambda usage: self._section[usage.home])
        self._place = {usage: place for place, usage in enumerate(self._order)}
        self._by_stem = defaultdict(list)
        for usage in self._order:
            for stem in usage.stems:
                self._by_stem[stem].append(usage)
        self._ranked: dict[Usage, list[Usage]] = {}

    def for_clue(self, clue: Clue) -> Iterator[tuple[Usage, str]]:
        """The most plausible first, each spelled to fit the blank.

        Where the clue has a word of the answer, the first two must have that word too.
        """
        taken: list[Usage] = []
        pool = self.of(clue.usage)
        sharing = [r for r in pool if all(stem in " ".join(r.stems) for stem in clue.leaks)]
        for place, rival in enumerate([*sharing, *pool]):
            if place >= len(sharing) and len(taken) < 2:
                return
            spelling = rival.spelling_for(clue.slot) if clue.slot else rival.name
            is_new = not any(self._may_be_same(rival, other) for other in taken)
            is_wrong = self.are_distinct(clue.usage, rival) and not self.may_fit(clue, rival)
            if spelling and is_new and is_wrong:
                taken.append(rival)
                yield rival, spelling

    def of(self, usage: Usage) -> list[Usage]:
        """Its neighbours, the most plausible first. Not all of them are distinct from it."""
        if usage not in self._ranked:
            place = self._place[usage]
            pool = self._order[max(0, place - NEAREST) : place + NEAREST]
            for stem in sorted(usage.stems):
                kin = self._by_stem[stem]
                at = bisect_left(kin, place, key=self._place.__getitem__)
                pool += kin[max(0, at - NEAREST_KIN) : at + NEAREST_KIN]
            self._ranked[usage] = sorted(
                dict.fromkeys(pool), key=lambda rival: -self._plausibility(usage, rival)
            )
        return self._ranked[usage]

    def are_distinct(self, one: Usage, other: Usage) -> bool:
        return not self._may_be_same(one, other) and not self._nested(one, other)

    def may_fit(self, clue: Clue, rival: Usage) -> bool:
        """Whether the clue names the rival, or says what the book also says of it."""
        if clue.strength == Strength.USES and rival.sections[clue.section]:
            return True
        shared = self._weigh(clue.stems & self._said[rival])
        return rival.stems <= clue.stems or shared > FITS_TOO[clue.strength] * self._weigh(
            clue.stems
        )

    def _may_be_same(self, one: Usage, other: Usage) -> bool:
        if other in one.aliases or one.stems <= other.stems or other.stems <= one.stems:
            return True
        if one.initials == other.name or other.initials == one.name:
            return True
        are_siblings = one.head == other.head  # these differ by a word or two, as they should
        return not are_siblings and self._likeness(one, other) > SAME_MEANING

    def _nested(self, one: Usage, other: Usage) -> bool:
        """Whether one may be a kind of the other, so that what is true of it is true of both."""
        is_genus = one.stems <= self._genus[other] or other.stems <= self._genus[one]
        is_cited = any(
            f"see {a.name}" in b.concept.definition for a, b in permutations((one, other))
        )
        return is_genus or is_cited or other in one.relatives

    def _plausibility(self, usage: Usage, rival: Usage) -> float:
        one, other = usage.name, rival.name
        apart = self._section[rival.home] - self._section[usage.home]
        return (
            4 * self._likeness(usage, rival)
            + 1.5 / (1 + (2 * apart if apart > 0 else -apart))
            + 1.2 * (usage.head == rival.head)
            + 0.5 * bool(usage.stems & rival.stems)
            + 0.6 * bool(self._genus[usage] & self._genus[rival])
            + 0.4 * (one[-3:] == other[-3:])
            + 0.6 * (usage.usual_slot == rival.usual_slot)
            + 0.4 * (usage.is_plural == rival.is_plural)
            + 0.4 * (one.islower() == other.islower())
            + 0.5 * (one.isupper() == other.isupper())
            + 0.4 * ((" " in one) == (" " in other))
            + rival.weight
        )

    def _likeness(self, one: Usage, other: Usage) -> float:
        shared = self._weigh(self._said[one] & self._said[other])
        return shared / sqrt(self._mass[one] * self._mass[other])

    def _weigh(self, stems: frozenset[str]) -> float:
        return fsum(self._rarity.get(stem, 0.0) for stem in stems)


def _said_of(usage: Usage, clues: list[Clue]) -> frozenset[str]:
    return frozenset(usage.tongue.stems(usage.concept.definition)).union(*(c.stems for c in clues))


def _genus(clues: list[Clue]) -> frozenset[str]:
    """The words that open its definitions, which name the class that it belongs to."""
    return frozenset(stem for clue in clues for stem in clue.usage.tongue.stems(clue.meaning)[:3])
