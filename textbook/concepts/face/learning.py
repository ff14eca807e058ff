"""Fitting the model to one book, from what its author and its instructor have marked.

Ten sections hold some seventy concepts: too few to move hundreds of weights without fitting noise.
So those are held back firmly, and a few measures of what the marks say directly may move freely.
"""

from dataclasses import dataclass, field

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.face.features import Columns
from textbook.concepts.face.model import chance, examples, regress, standardise

_SHORTLIST, _SHORTEST_LIST = 0.2, 20_000  # the likeliest rows, whose features are read again
_RESTRAINTS = {"marks": 2.0, "words": 10.0, "measures": 300.0}
_USUAL = {"marked": -0.7, "refused": -0.7, "first word": 0.4, "last word": 0.5}  # in glossaries


@dataclass(slots=True)
class Lessons:
    """What people have said about one book's phrases, by their keys."""

    concepts: dict[str, list[str]] = field(default_factory=dict)  # by section
    complete: set[str] = field(default_factory=set)  # sections that have no other concepts
    rejected: set[str] = field(default_factory=set)  # in any section


def learn(found: Candidates, odds: np.ndarray, lessons: Lessons) -> np.ndarray:
    """The log odds of each row once the lessons are learned."""
    positive = found.marked(lessons.concepts)
    complete = np.array([s.key in lessons.complete for s in found.corpus.sections], bool)
    labelled = positive | complete[found.section]
    for key in lessons.rejected:
        labelled[found.rows_of(key)] = True
    if not labelled.any():
        return odds
    named = dict(_marks(found, odds, positive, labelled))
    if complete.any():  # single marks are no fair sample, so they cannot set the level
        named |= {"level": np.ones(len(found)), "spread": (odds + 2) / 4}
    usual = np.array([_USUAL.get(name, 0) for name in named], np.float32)
    marks = np.stack([named.pop(name) for name in list(named)], axis=1, dtype=np.float32)
    size = max(int(_SHORTLIST * len(odds)), _SHORTEST_LIST)
    shortlist = np.sort(np.argsort(-odds, kind="stable")[:size])
    known, others = shortlist[labelled[shortlist]], shortlist[~labelled[shortlist]]
    odds = odds + marks @ usual
    return _fit(found, odds, marks, np.append(known, others), positive[known])


def _marks(
    found: Candidates, odds: np.ndarray, positive: np.ndarray, labelled: np.ndarray
) -> Columns:
    """What was said elsewhere of each row's phrase, and of phrases that share a word."""
    expected = chance(odds) * labelled

    def elsewhere(values: np.ndarray) -> np.ndarray:
        return np.maximum(found.in_book(values) - values, 0)

    marked, passed = elsewhere(positive), elsewhere(labelled & ~positive)
    yield "marked", marked > 0
    yield "passed over", passed > 0
    yield "share marked", marked / (marked + passed + 0.5)
    yield "refused", np.sqrt(elsewhere(expected * ~positive))
    for name, edge in (("first word", found.first), ("last word", found.last)):
        word = found.corpus.form[edge[found.lead]].astype(np.int64)
        _, here = np.unique(word * len(found.corpus.sections) + found.section, False, True)
        seen, foreseen = (
            np.bincount(word, values)[word] - np.bincount(here, values)[here] - elsewhere(values)
            for values in (positive, expected)
        )
        yield name, np.log1p(seen) - np.log1p(foreseen)
        yield f"{name} marked", np.log1p(seen)


def _fit(
    found: Candidates, odds: np.ndarray, marks: np.ndarray, rows: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """The `labels` are those of the first of `rows`, so that fitting copies no measures."""
    if not (known := len(labels)):
        return odds
    scale = {name: restraint**-0.5 for name, restraint in _RESTRAINTS.items()}
    data = examples(found, rows)
    measures, words = data.measures, data.words[:, np.unique(data.words[:known].indices)]
    standardise(measures, known)
    marks *= scale["marks"]
    measures *= scale["measures"]
    words *= scale["words"]
    blocks = [marks[rows[:known]], measures[:known], words[:known]]
    of_marks, of_measures, of_words = regress(blocks, labels, odds[rows[:known]], 1.0)
    learned = odds + marks @ of_marks
    learned[rows] += measures @ of_measures + words @ of_words
    return learned
