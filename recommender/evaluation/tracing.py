"""Scoring next-answer models on unseen students, and mastery against an exam."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import nan
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from learners.formats.cells import read_name, read_score
from learners.formats.responses import Log, read_responses
from learners.tracing import mastery
from learners.tracing.data import Response
from learners.tracing.models import MODELS, fit_bkt
from learners.tracing.sequences import Floats, Integers, encode
from recommender.evaluation.results import Table
from textbook.errors import Refusal
from textbook.formats.tables import read_table
from textbook.progress import Progress, silent

FOLDS = 5
RESAMPLES = 200
BINS = 10


@dataclass(frozen=True, slots=True)
class Split:
    """A log's students, divided into those to fit on and those to predict."""

    name: str
    train: Log
    test: Log
    exam: Path | None = None


def load_split(source: Path, kc_model: str | None = None, kc_file: Path | None = None) -> Split:
    """A folder with `train.*` and `test.*`; or one log, of whose students a fifth are held out."""
    name = source.resolve().name
    trains, tests = sorted(source.glob("train.*")), sorted(source.glob("test.*"))
    exam = next(source.glob("exam.csv"), None)
    if trains and tests:
        train = read_responses(trains[0], kc_model, kc_file)
        test = read_responses(tests[0], train.kc_model, kc_file)
        if shared := _students(train.responses) & _students(test.responses):
            raise Refusal(f"{name}: student “{min(shared)}” is in both train and test.")
    else:
        if source.is_dir() and not (source := source / "responses.csv").exists():
            raise Refusal(f"{name} has neither train and test files nor a responses.csv.")
        log = read_responses(source, kc_model, kc_file)
        held_out = _folds(log.responses)[0]
        train = replace(log, responses=[r for r in log.responses if r.student not in held_out])
        test = replace(log, responses=[r for r in log.responses if r.student in held_out])
    if not train.traced or not test.traced:
        raise Refusal(f"{name} needs answers from two students at least: to fit on, and to test.")
    return Split(name, train, test, exam)


def score_models(split: Split, models: Sequence[str], progress: Progress = silent) -> Table:
    train, test = split.train.traced, split.test.traced
    scores = np.array([response.score for response in test])
    students = encode((response.student for response in test), {})
    table = Table(
        f"{split.name}: next answer",
        ["model", "AUC", "standard error", "calibration error", "log loss", "fit seconds"],
        note=_describe(split),
        plot="AUC",
    )
    for done, model in enumerate(models):
        progress(f"Fitting {model} on {split.name}", done / len(models))
        start = time.process_time()
        predict = MODELS[model](train)
        seconds = time.process_time() - start
        chances = np.array(predict(test)).clip(1e-9, 1 - 1e-9)
        loss = -np.mean(scores * np.log(chances) + (1 - scores) * np.log1p(-chances))
        error = calibration_error(scores, chances)
        table.rows.append([model, *auc(scores, chances, students), error, float(loss), seconds])
    return table


def score_mastery(split: Split, exam: Path) -> Table:
    """Each student's mastery, with parameters fitted on other students, against their exam."""
    answers = split.train.first_attempts + split.test.first_attempts
    results, repeated = _read_exam(exam, {c for answer in answers for c in answer.concepts})
    rows = [
        (student, concept, results[student, concept], state.known, state.right / state.answers)
        for student, states in _replay(answers)
        for concept, state in states.items()
        if (student, concept) in results
    ]
    if not rows:
        raise Refusal(f"{exam.name} names none of the log's students and concepts.")
    names, concepts, scores, known, share = map(np.array, zip(*rows, strict=True))
    students = encode(names, {})
    table = Table(
        f"{split.name}: mastery against the exam",
        ["measure", "AUC", "standard error", "AUC within a concept"],
        note=f"{len(rows):,} exam results of {students.max() + 1:,} students. "
        f"Left out: {repeated} students whom the exam lists more than once.",
    )
    for measure, values in {"mastery": known, "share of answers right": share}.items():
        within = [_auc(scores[concepts == c], values[concepts == c]) for c in np.unique(concepts)]
        table.rows.append([measure, *auc(scores, values, students), _mean_and_spread(within)[0]])
    return table


def auc(scores: Floats, chances: Floats, students: Integers) -> tuple[float, float]:
    """The AUC for a score of a half or more, and its standard error by resampling students."""
    count = students.max() + 1
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, RESAMPLES)
    ranks = np.unique(chances, return_inverse=True)[1]
    resampled = []
    for draw in draws if count > 1 else ():
        right = np.bincount(ranks, draw[students] * (scores >= 0.5))
        wrong = np.bincount(ranks, draw[students]) - right
        if pairs := right.sum() * wrong.sum():
            resampled.append(right @ (wrong.cumsum() - wrong / 2) / pairs)
    return _auc(scores, chances), _mean_and_spread(resampled)[1]


def calibration_error(scores: Floats, chances: Floats) -> float:
    """How far the mean score lies from the mean prediction, over ten equal bands of prediction."""
    bands = np.minimum(chances * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bands, scores - chances)).sum() / len(scores))


def _auc(scores: Floats, chances: Floats) -> float:
    right = scores >= 0.5
    return float(roc_auc_score(right, chances)) if 0 < right.sum() < len(right) else nan


def _mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    defined = np.array(values)[np.isfinite(values)]
    return (float(defined.mean()), float(defined.std())) if len(defined) else (nan, nan)


def _describe(split: Split) -> str:
    sizes = [
        f"{len(log.traced):,} answers of {len(_students(log.traced)):,} students"
        for log in (split.train, split.test)
    ]
    note = f"Fitted on {sizes[0]}; tested on {sizes[1]}."
    if split.train.kc_model:
        note += f" KC model: {split.train.kc_model}."
    if not any(response.concepts for response in split.train.responses):
        note += " The log names no concepts, so all its questions are traced as one."
    if skipped := {*split.train.skipped, *split.test.skipped}:
        note += f" Rows that hold no answer: {len(skipped):,}."
    return note


def _students(responses: Sequence[Response]) -> set[str]:
    return {response.student for response in responses}


def _folds(responses: Sequence[Response]) -> list[set[str]]:
    students = sorted(_students(responses))
    random.Random(0).shuffle(students)
    return [set(students[fold::FOLDS]) for fold in range(FOLDS)]


def _replay(responses: Sequence[Response]) -> Iterator[tuple[str, dict[str, mastery.State]]]:
    histories = defaultdict(list)
    for r in responses:
        needs = tuple(mastery.Need(concept, 1.0) for concept in r.concepts)
        histories[r.student].append(mastery.Evidence(r.question, None, needs, r.score, r.time or 0))
    for fold in _folds(responses):
        tracer = fit_bkt([response for response in responses if response.student not in fold])
        for student in sorted(fold):
            yield student, mastery.replay(histories[student], tracer)


def _read_exam(path: Path, concepts: set[str]) -> tuple[dict[tuple[str, str], float], int]:
    """Scores by student and concept, and the number of students with several rows."""
    table = read_table(path, {"student"})
    first = table.columns("student")[0]
    rows = Counter(read_name(table, row, first, cells) for row, cells in table)
    results = {
        (cells[first], concept): read_score(table, row, column, cells)
        for row, cells in table
        for column, concept in enumerate(table.header)
        if column != first and concept in concepts and cells[column] and rows[cells[first]] == 1
    }
    return results, sum(count > 1 for count in rows.values())
