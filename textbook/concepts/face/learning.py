"""Fitting the model to one book, from what its author and its instructor have marked.

Ten sections hold some seventy concepts: too few to move hundreds of weights without fitting noise.
So those are held back firmly, and a few measures of what the marks say directly may move freely.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.face.model import Examples, chance, examples, regress, standardised

_SHORTLIST, _SHORTEST_LIST = 0.2, 20_000  # the likeliest rows, whose features are read again
_RESTRAINTS = {"marks": 2.0, "words": 10.0, "measures": 300.0}
_USUAL = {"marked": -0.7, "refused": -0.7, "first word": 0.4, "last word": 0.5}  # in glossaries


@dataclass(slots=True)
class Lessons:
    """What people have said about one book's phrases, by their keys."""

    concepts: dict[str, list[str]] = field(default_factory=dict)  # by section
    complete: set[str] = field(default_factory=set)  # sections that have no other concepts
    rejected: set[str] = field(default_factory=set)  # in any section


@dataclass(frozen=True)
class Learner:
    found: Candidates
    odds: np.ndarray  # of each row, before any lesson

    def learn(self, lessons: Lessons) -> np.ndarray:
        """The log odds of each row once the lessons are learned."""
        found = self.found
        positive = found.marked(lessons.concepts)
        complete = np.array([s.key in lessons.complete for s in found.corpus.sections], bool)
        labelled = positive | complete[found.section]
        for key in lessons.rejected:
            labelled[found.rows_of(key)] = True
        if not labelled.any():
            return self.odds
        marks = self._marks(positive, labelled)
        if complete.any():  # single marks are no fair sample, so they cannot set the level
            marks |= {"level": np.ones(len(found)), "spread": (self.odds + 2) / 4}
        usual = np.array([_USUAL.get(name, 0) for name in marks], np.float32)
        matrix = np.column_stack([values.astype(np.float32) for values in marks.values()])
        return self._fitted(self.odds + matrix @ usual, matrix, positive, labelled)

    def _marks(self, positive: np.ndarray, labelled: np.ndarray) -> dict[str, np.ndarray]:
        """What was said elsewhere of each row's phrase, and of phrases that share a word."""
        found, expected = self.found, chance(self.odds) * labelled

        def elsewhere(values: np.ndarray) -> np.ndarray:
            return np.maximum(found.in_book(values) - values, 0)

        marked, passed = elsewhere(positive), elsewhere(labelled & ~positive)
        marks = {
            "marked": marked > 0,
            "passed over": passed > 0,
            "share marked": marked / (marked + passed + 0.5),
            "refused": np.sqrt(elsewhere(expected * ~positive)),
        }
        for name, edge in (("first word", found.first), ("last word", found.last)):
            word = found.corpus.form[edge[found.lead]].astype(np.int64)
            _, here = np.unique(word * len(found.corpus.sections) + found.section, False, True)
            seen, foreseen = (
                np.bincount(word, values)[word]
                - np.bincount(here, values)[here]
                - elsewhere(values)
                for values in (positive, expected)
            )
            marks[name] = np.log1p(seen) - np.log1p(foreseen)
            marks[f"{name} marked"] = np.log1p(seen)
        return marks

    def _fitted(
        self, odds: np.ndarray, marks: np.ndarray, positive: np.ndarray, labelled: np.ndarray
    ) -> np.ndarray:
        rows, data = self._shortlist
        known = np.flatnonzero(labelled[rows])
        if not len(known):
            return odds
        scale = {name: restraint**-0.5 for name, restraint in _RESTRAINTS.items()}
        marks = marks * scale["marks"]
        measures, mean, spread = standardised(data.measures[known])
        words = data.words[:, np.unique(data.words[known].indices)] * scale["words"]
        dense = np.hstack([marks[rows[known]], measures * scale["measures"]])
        weights = regress(dense, words[known], positive[rows[known]], odds[rows[known]], 1.0)
        of_marks, of_measures, of_words = np.split(
            weights.astype(np.float32), [marks.shape[1], dense.shape[1]]
        )
        slopes = of_measures * scale["measures"] / spread
        learned = odds + marks @ of_marks
        learned[rows] += data.measures @ slopes - mean @ slopes + words @ of_words
        return learned

    @cached_property
    def _shortlist(self) -> tuple[np.ndarray, Examples]:
        size = max(int(_SHORTLIST * len(self.odds)), _SHORTEST_LIST)
        rows = np.sort(np.argsort(-self.odds, kind="stable")[:size])
        return rows, examples(self.found, rows)
