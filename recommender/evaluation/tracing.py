"""Scoring next-answer models on unseen students."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import nan
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from learners.formats.responses import Log, read_responses
from learners.tracing.data import Response
from learners.tracing.models import MODELS
from learners.tracing.sequences import Floats, Integers, encode
from recommender.evaluation.results import Table
from textbook.errors import Refusal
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
        held_out = fold_students(log.responses)[0]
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
    return plain_auc(scores, chances), mean_and_spread(resampled)[1]


def calibration_error(scores: Floats, chances: Floats) -> float:
    """How far the mean score lies from the mean prediction, over ten equal bands of prediction."""
    bands = np.minimum(chances * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bands, scores - chances)).sum() / len(scores))


def plain_auc(scores: Floats, chances: Floats) -> float:
    right = scores >= 0.5
    return float(roc_auc_score(right, chances)) if 0 < right.sum() < len(right) else nan


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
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
        note += f" Rows or files that hold no answer: {len(skipped):,}."
    return note


def _students(responses: Sequence[Response]) -> set[str]:
    return {response.student for response in responses}


def fold_students(responses: Sequence[Response]) -> list[set[str]]:
    students = sorted(_students(responses))
    random.Random(0).shuffle(students)
    return [set(students[fold::FOLDS]) for fold in range(FOLDS)]
