"""Scoring mastery against an exam."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from learners.formats.cells import read_name, read_score
from learners.tracing import mastery
from learners.tracing.data import Response
from learners.tracing.models import fit_bkt
from learners.tracing.sequences import encode
from recommender.evaluation.results import Table
from recommender.evaluation.tracing import Split, auc, fold_students, mean_and_spread, plain_auc
from textbook.errors import Refusal
from textbook.formats.tables import read_table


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
        within = [
            plain_auc(scores[concepts == c], values[concepts == c]) for c in np.unique(concepts)
        ]
        table.rows.append([measure, *auc(scores, values, students), mean_and_spread(within)[0]])
    return table


def _replay(responses: Sequence[Response]) -> Iterator[tuple[str, dict[str, mastery.State]]]:
    histories = defaultdict(list)
    for r in responses:
        needs = tuple(mastery.Need(concept, 1.0) for concept in r.concepts)
        histories[r.student].append(mastery.Evidence(r.question, None, needs, r.score, r.time or 0))
    for fold in fold_students(responses):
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
