"""Scoring the concept extractors against gold that they never see."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from recommender.evaluation.gold import read_concepts
from recommender.evaluation.lessons import DRAWS, REVIEWS, replay_reviews, score_by_chapter
from recommender.evaluation.results import Results, Table
from recommender.evaluation.sources import load_source
from recommender.evaluation.tallies import LONGEST_LIST, TOP, Lists, shorten, tally
from textbook.concepts.corpus import Corpus
from textbook.concepts.extractors import extract
from textbook.concepts.face.scores import score
from textbook.concepts.labels import LabelledBook
from textbook.concepts.methods import DEFAULT
from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Passage, Section
from textbook.language import language
from textbook.progress import Progress, silent

DENSE = 20  # gold concepts a section, from which a top 10 cannot do a method justice
Runs = dict[str, tuple[Lists, float]]  # by method, with the CPU seconds


def load_labelled(source: Path | str) -> LabelledBook:
    """A source with its gold: gold/concepts.csv, or the author's terms."""
    experiment = load_source(source)
    concepts: dict[str, list[tuple[str, ...]]] = {
        section.key: [(term.name,) for term in section.terms] for section in experiment.book.body
    }
    for concept in read_concepts(experiment) or ():
        concepts[concept.section].append((concept.name, *concept.variants))
    if not any(concepts.values()):
        raise Refusal(f"{experiment.name} has no gold/concepts.csv, glossary or marked terms.")
    return LabelledBook(experiment.name, experiment.book, {k: v for k, v in concepts.items() if v})


def evaluate_concepts(
    books: Sequence[LabelledBook], methods: Sequence[str], progress: Progress = silent
) -> Results:
    results = Results("Concept extraction")
    learning = Table(
        "Learning from corrections",
        ["book", "F1", "F1 after", "gain", f"F1@{TOP}", f"F1@{TOP} after", f"gain@{TOP}"],
        note=f"The gold of {REVIEWS} sections is replayed as an instructor's reviews, and `face` "
        f"is scored on the others: on the concepts that it accepts, and on its top {TOP}. "
        f"The mean of {DRAWS} draws.",
    )
    tables = []
    for gold in books:
        runs = _run_timed(gold, methods, progress)
        scores = score(Corpus(gold.book.body, language(gold.book.language)))
        table, lists = _side_by_side(gold, methods, runs, scores.unseen)
        results.tables.append(table)
        if _dense(gold):
            results.tables.append(score_by_chapter(gold, lists, scores))
        if DEFAULT in lists and len(gold.concepts) > REVIEWS:
            progress(f"Replaying corrections on {gold.name}", 0)
            learning.rows.append([gold.name, *replay_reviews(gold, scores)])
        tables.append(table)
    if len(books) > 1:
        results.tables.append(_summary(books, methods, tables))
    results.tables += [learning] if learning.rows else []
    return results


def _run_timed(gold: LabelledBook, methods: Sequence[str], progress: Progress) -> Runs:
    """`face` goes first, before the book is in any cache."""
    runs: Runs = {}
    for done, method in enumerate(sorted(methods, key=lambda method: method != DEFAULT)):
        progress(f"Running {method} on {gold.name}", done / len(methods))
        extract(_sample(gold), method)  # loads its libraries
        started = time.process_time()
        lists = extract(gold.book, method, LONGEST_LIST if _dense(gold) else TOP)
        runs[method] = lists, time.process_time() - started
    return runs


def _side_by_side(
    gold: LabelledBook, methods: Sequence[str], runs: Runs, unseen: bool
) -> tuple[Table, dict[str, Lists]]:
    table = Table(
        f"{gold.name}: the top {TOP} of each section",
        ["method", "precision", "recall", "F1", "CPU seconds"],
        note=f"Micro averages over {len(gold.concepts)} sections with gold. Times include "
        "tagging, but not loading libraries. `face` uses weights trained without this book"
        + ("." if unseen else "; there are none, so it is not scored."),
        plot="F1",
    )
    lists: dict[str, Lists] = {}
    for method in methods:
        if method == DEFAULT and not unseen:
            table.rows.append([method, None, None, None, None])
            continue
        lists[method], seconds = runs[method]
        table.rows.append([method, *tally(shorten(lists[method], TOP), gold).cells(), seconds])
    return table, lists


def _summary(books: Sequence[LabelledBook], methods: Sequence[str], tables: list[Table]) -> Table:
    columns = ["method", *(book.name for book in books), "mean", "CPU seconds"]
    summary = Table(f"F1@{TOP}", columns, plot="mean")
    for place, method in enumerate(methods):
        f1s, seconds = ([table.rows[place][column] for table in tables] for column in (3, 4))
        scored = np.array([f1s, seconds], float)
        summary.rows.append([method, *f1s, float(scored[0].mean()), float(scored[1].sum())])
    return summary


def _dense(gold: LabelledBook) -> bool:
    return sum(map(len, gold.concepts.values())) >= DENSE * len(gold.concepts)


def _sample(gold: LabelledBook) -> Book:
    passages = [Passage("1", "paragraph", "", "A short text warms the caches.")]
    chapter = Chapter("", sections=[Section("1", "", passages)])
    return replace(gold.book, chapters=[chapter])
