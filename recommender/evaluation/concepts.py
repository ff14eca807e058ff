"""Scoring the concept extractors against gold that they never see."""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import Stemmer

from recommender.evaluation.results import Cell, Results, Table
from recommender.evaluation.sources import load_source
from textbook.concepts.corpus import Corpus
from textbook.concepts.data import Phrases
from textbook.concepts.expert import read_expert_list
from textbook.concepts.extractors import extract, face_phrases
from textbook.concepts.face.learning import Lessons
from textbook.concepts.face.scores import Scores, score
from textbook.concepts.labels import LabelledBook
from textbook.concepts.methods import DEFAULT
from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Passage, Section
from textbook.language import language
from textbook.progress import Progress, silent

TOP = 10
DENSE = 20  # gold concepts a section, from which a top 10 cannot do a method justice
REVIEWS, DRAWS = 10, 5
_LONGEST_LIST = 150
_PORTER = Stemmer.Stemmer("porter")

Lists = Mapping[str, Phrases]
Runs = dict[str, tuple[Lists, float]]  # by method, with the CPU seconds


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


def load_labelled(source: Path | str) -> LabelledBook:
    """A source with its gold: gold/concepts.csv, or the author's terms. `#SLUG` picks a book."""
    path, _, slug = (source, "", "") if Path(source).exists() else str(source).partition("#")
    experiment = load_source(path, slug or None)
    concepts: dict[str, list[tuple[str, ...]]] = {
        section.key: [(term.name,) for term in section.terms] for section in experiment.book.body
    }
    if experiment.folder and (file := experiment.folder / "gold" / "concepts.csv").is_file():
        for concept in read_expert_list(file):
            if concept.section not in concepts:
                raise Refusal(f"{file}: sections.csv has no section “{concept.section}”.")
            concepts[concept.section].append((concept.name, *concept.variants))
    if not any(concepts.values()):
        raise Refusal(f"{experiment.name} has no gold/concepts.csv, glossary or marked terms.")
    return LabelledBook(experiment.name, experiment.book, {k: v for k, v in concepts.items() if v})


def tally(lists: Lists, gold: LabelledBook, sections: Iterable[str] | None = None) -> Tally:
    """Micro counts over the sections that have gold. A gold concept can be hit only once."""
    total = Tally()
    for section in gold.concepts if sections is None else sections:
        wanted = {frozenset(map(_normal, names)) for names in gold.concepts[section]}
        offered = {_normal(phrase) for phrase, _ in lists[section]}
        hits = min(sum(not names.isdisjoint(offered) for names in wanted), len(offered))
        total += Tally(hits, len(lists[section]), len(wanted))
    return total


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
            results.tables.append(_by_chapter(gold, lists, scores))
        if DEFAULT in lists and len(gold.concepts) > REVIEWS:
            progress(f"Replaying corrections on {gold.name}", 0)
            learning.rows.append([gold.name, *_replay(gold, scores)])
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
        lists = extract(gold.book, method, _LONGEST_LIST if _dense(gold) else TOP)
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
        table.rows.append([method, *tally(_cut(lists[method], TOP), gold).cells(), seconds])
    return table, lists


def _summary(books: Sequence[LabelledBook], methods: Sequence[str], tables: list[Table]) -> Table:
    columns = ["method", *(book.name for book in books), "mean", "CPU seconds"]
    summary = Table(f"F1@{TOP}", columns, plot="mean")
    for place, method in enumerate(methods):
        f1s, seconds = ([table.rows[place][column] for table in tables] for column in (3, 4))
        scored = np.array([f1s, seconds], float)
        summary.rows.append([method, *f1s, float(scored[0].mean()), float(scored[1].sum())])
    return summary


def _by_chapter(gold: LabelledBook, lists: Mapping[str, Lists], scores: Scores) -> Table:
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
                learned = face_phrases(_learn(gold, scores, rest), _LONGEST_LIST)
                cuts = [_above(learned, threshold / 20) for threshold in range(1, 15)]
            else:
                cuts = [_cut(ranked, length) for length in range(5, _LONGEST_LIST + 1, 5)]
            best = int(np.argmax([tally(cut, gold, rest).f1 for cut in cuts]))
            total += tally(cuts[best], gold, held_out)
        table.rows.append([method, *total.cells()])
    return table


def _replay(gold: LabelledBook, scores: Scores) -> list[Cell]:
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


def _dense(gold: LabelledBook) -> bool:
    return sum(map(len, gold.concepts.values())) >= DENSE * len(gold.concepts)


def _sample(gold: LabelledBook) -> Book:
    passages = [Passage("1", "paragraph", "", "A short text warms the caches.")]
    chapter = Chapter("", sections=[Section("1", "", passages)])
    return replace(gold.book, chapters=[chapter])


def _cut(lists: Lists, length: int) -> Lists:
    return {section: phrases[:length] for section, phrases in lists.items()}


def _above(lists: Lists, threshold: float) -> Lists:
    return {
        key: [pair for pair in phrases if pair[1] >= threshold] for key, phrases in lists.items()
    }


@lru_cache(maxsize=100_000)
def _normal(phrase: str) -> str:
    """In lower case, without bracketed text or punctuation, and Porter-stemmed."""
    words = re.findall(r"[^\W_]+", re.sub(r"\([^)]*\)", " ", phrase.lower()))
    return " ".join(_PORTER.stemWords(words))
