"""Scoring `face` on some of a book's sections, after it has learned from the gold of others."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from recommender.evaluation.results import Cell, Table
from recommender.evaluation.tallies import LONGEST_LIST, TOP, Lists, Tally, shorten, tally
from textbook.concepts.extractors import face_phrases
from textbook.concepts.face.learning import Lessons
from textbook.concepts.face.scores import Scores
from textbook.concepts.labels import LabelledBook
from textbook.concepts.methods import DEFAULT

REVIEWS, DRAWS = 10, 5


def score_by_chapter(gold: LabelledBook, lists: Mapping[str, Lists], scores: Scores) -> Table:
    chapters = _chapters(gold)
    table = Table(
        f"{gold.name}: no top-{TOP} cut, leaving out one chapter at a time",
        ["method", "precision", "recall", "F1"],
        note=f"For each of {len(chapters)} chapters, `face` learns from the others. Its threshold, "
        "and each other method's list length, is the best one on those.",
        plot="F1",
    )
    for method, ranked in lists.items() if len(chapters) > 1 else ():
        total = Tally()
        for held_out in chapters:
            rest = [section for section in gold.concepts if section not in held_out]
            if method == DEFAULT:
                learned = face_phrases(_learn(gold, scores, rest), LONGEST_LIST)
                cuts = [_above(learned, threshold / 20) for threshold in range(1, 15)]
            else:
                cuts = [shorten(ranked, length) for length in range(5, LONGEST_LIST + 1, 5)]
            best = int(np.argmax([tally(cut, gold, rest).f1 for cut in cuts]))
            total += tally(cuts[best], gold, held_out)
        table.rows.append([method, *total.cells()])
    return table


def replay_reviews(gold: LabelledBook, scores: Scores) -> list[Cell]:
    """F1 before, after and the gain: of the concepts that `face` accepts, then of its top ten."""
    untaught = {top: face_phrases(scores, top) for top in (None, TOP)}
    f1s = np.zeros((len(untaught), 2))
    for seed in range(DRAWS):
        sections = np.random.default_rng(seed).permutation(list(gold.concepts)).tolist()
        learned, others = _learn(gold, scores, sections[:REVIEWS]), sections[REVIEWS:]
        f1s += [
            [tally(lists, gold, others).f1 for lists in (before, face_phrases(learned, top))]
            for top, before in untaught.items()
        ]
    return [
        f1 for before, after in (f1s / DRAWS).tolist() for f1 in (before, after, after - before)
    ]


def _learn(gold: LabelledBook, scores: Scores, sections: Sequence[str]) -> Scores:
    keys = gold.keys()
    return scores.after(Lessons({section: keys[section] for section in sections}, set(sections)))


def _chapters(gold: LabelledBook) -> list[list[str]]:
    """The book's chapters; in a flat table, the sections whose keys share their first number."""
    chapters: dict[object, list[str]] = {}
    for place, chapter in enumerate(gold.book.chapters):
        for key in (section.key for section in chapter.sections if section.key in gold.concepts):
            flat = len(gold.book.chapters) == 1
            chapters.setdefault(re.split(r"(?<=\d)\D", key)[0] if flat else place, []).append(key)
    return list(chapters.values())


def _above(lists: Lists, threshold: float) -> Lists:
    return {
        key: [pair for pair in phrases if pair[1] >= threshold] for key, phrases in lists.items()
    }
