"""How likely each phrase is to be a concept that its section teaches, and which to take."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Corpus
from textbook.concepts.face.learning import Lessons, learn
from textbook.concepts.face.model import chance, log_odds
from textbook.concepts.face.nouns import established, misfits
from textbook.concepts.face.store import load_models

LIKELY = 0.15  # the chance from which a phrase is taken for a concept
POSSIBLE = 0.02  # the same, in a section that would otherwise be short of concepts
_WORDS_PER_CONCEPT = 250
_FRAGMENT_PENALTY = 3.0


@dataclass(frozen=True)
class Scores:
    found: Candidates
    odds: np.ndarray
    unseen: bool  # the weights were trained without this text

    def after(self, lessons: Lessons) -> "Scores":
        odds = learn(self.found, self.odds, lessons)
        return self if odds is self.odds else replace(self, odds=odds)

    @cached_property
    def chances(self) -> np.ndarray:
        """For each row. A piece of a likelier phrase gives way to it, and a verb has no chance."""
        found, alone = self.found, np.append(chance(self.odds), 0)
        around = [
            alone[found.row_at(np.maximum(found.first - left, -1), found.length + extra)]
            for left, extra in ((0, 1), (1, 1), (0, 2), (2, 2))
        ]
        covered = found.in_section(np.maximum.reduce(around)) / found.count
        return chance(self.odds - _FRAGMENT_PENALTY * covered) * ~misfits(found)

    def ranked(self) -> list[np.ndarray]:
        """Each section's rows, best first."""
        rows = np.flatnonzero(self.chances)
        rows = rows[np.lexsort((-self.chances[rows], self.found.section[rows]))]
        sections = np.arange(1, len(self.found.corpus.sections))
        return np.split(rows, np.searchsorted(self.found.section[rows], sections))

    def chosen(self, likely: float = LIKELY) -> list[np.ndarray]:
        """Each section's likely rows, and then as many more as a section of its size calls for."""
        corpus, chances = self.found.corpus, self.chances
        sizes = np.bincount(corpus.section, minlength=len(corpus.sections))
        spare = chances.astype(np.float32) >= self.found.in_book(chances, np.maximum)
        spare &= (chances >= likely) | established(self.found)
        chosen = []
        for rows, size in zip(self.ranked(), sizes, strict=True):
            own = rows[spare[rows]]
            wanted = np.clip(size // _WORDS_PER_CONCEPT, 2, 8)
            own = own[: np.clip((chances[own] >= POSSIBLE).sum(), 1, wanted)]
            chosen.append(rows[(chances[rows] >= likely) | np.isin(rows, own)])
        return chosen


def score(corpus: Corpus) -> Scores:
    found = Candidates(corpus)
    model, unseen = load_models().choose(corpus)
    odds = log_odds(found, model.weights) if len(found) else np.zeros(0, np.float32)
    return Scores(found, odds, unseen)
