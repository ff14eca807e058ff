"""The experiment of finding the section, or the paragraph, that a question comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from recommender.evaluation import metrics
from recommender.evaluation.grid import ANYBODY, GRID, STUDENT, grid_table
from recommender.evaluation.phrases import PUBLISHED, affordable, find_concepts, require_sources
from recommender.evaluation.published import Knowledge, Text
from recommender.evaluation.rankers import RANKERS
from recommender.evaluation.results import Results, Table
from recommender.evaluation.runs import Ranker, run
from recommender.evaluation.scoring import (
    Judged,
    Rows,
    mean_table,
    require_unseen,
    score_table,
    trec_files,
)
from recommender.evaluation.sources import Experiment
from recommender.evaluation.study import Study, without_answers, without_sections
from textbook.errors import Refusal
from textbook.progress import Progress, silent

LABELS = ("method", "concepts", "for")


def evaluate_ranking(
    experiments: Sequence[Experiment],
    concepts: Sequence[str],
    seed: int = 0,
    progress: Progress = silent,
    cache: Path | None = None,
) -> Results:
    """The published methods use `concepts`, any ready-made lists and, on a short book, pke."""
    results, scores, misses = Results("Finding the section that answers a question"), {}, []
    for experiment in experiments:
        require_unseen(experiment)
        require_sources(experiment, concepts)
        name, gold = experiment.name, _gold(experiment)
        study = Study(experiment, without_sections(experiment.book), progress, cache)
        sources = list(dict.fromkeys([*PUBLISHED, *experiment.phrases, *concepts]))
        computed = {*concepts, *experiment.phrases, *affordable(experiment.book)}
        rows: Rows = {}
        for labels, ranker in _methods(study, sources, computed):
            progress(f"{name}: {' '.join(labels[:2])}", len(rows) / (4 * len(computed) + 4))
            rows[labels] = _judge(ranker, gold, personal=labels[2] == STUDENT)
        extra = {"RemRec MAP@5": metrics.remrec_precision} if experiment.nested else {}
        scores[name] = table = score_table(
            f"{name}: question to section", rows, LABELS, seed, extra
        )
        table.note = f"{_basis(experiment, gold)} {table.note}"
        results.tables += [table, grid_table(experiment, rows, sources)]
        results.files |= trec_files(name, rows)
        if experiment.passages:
            results.tables.append(_paragraphs(study, seed))
        misses.append(_misses(experiment, next(iter(rows.values()))))
    if len(scores) > 1:
        results.tables.append(mean_table("MAP@5 of every source", LABELS, scores))
    results.tables += misses
    return results


def _gold(experiment: Experiment) -> dict[str, set[str]]:
    """Graded questions only, since no other can be answered wrongly, unless there are none."""
    book = experiment.book
    body = {section.key for section in book.body}
    placed = [q for q in book.questions if q.section in body or (q.section and experiment.nested)]
    if not placed:
        raise Refusal(f"{experiment.name} has no questions with a section to score against.")
    gold = {q.key: {q.section or ""} for q in [q for q in placed if q.graded] or placed}
    if experiment.nested:
        return {q: {s for s in body if _nested(s, *keys)} or keys for q, keys in gold.items()}
    return gold


def _nested(one: str, other: str) -> bool:
    return all(a == b for a, b in zip(one.split("_")[:3], other.split("_")[:3], strict=False))


def _methods(
    study: Study, sources: Sequence[str], computed: set[str]
) -> Iterator[tuple[tuple[str, ...], Ranker]]:
    for name, make in RANKERS.items():
        ranker = make(study)
        yield (name, "", ANYBODY), ranker
        if type(ranker).observe is not Ranker.observe:
            yield (name, "", STUDENT), ranker
    yield ("text", "", ANYBODY), (text := Text(study))
    for source in filter(computed.__contains__, sources):
        if concepts := find_concepts(study, source):
            for method, audience in GRID.values():
                yield (
                    (method, source, audience),
                    Knowledge(concepts, text if method == "blend" else None),
                )


def _judge(ranker: Ranker, gold: dict[str, set[str]], personal: bool) -> Judged | None:
    if not personal:
        return Judged(run(ranker), gold, {key: key for key in gold})
    responses = ranker.study.experiment.responses.items()
    asked = {key: r.question for key, r in responses if r.score < 1 and r.question in gold}
    if not asked:
        return None
    return Judged(run(ranker, personal=True), {key: gold[q] for key, q in asked.items()}, asked)


def _basis(experiment: Experiment, gold: dict[str, set[str]]) -> str:
    basis = f"{len(gold):,} questions, with their sections hidden."
    if not experiment.responses:
        return f"{basis} Rows for each student are n/a, as the source has no responses."
    return (
        f"{basis} For each student, every wrong response is a query with the same gold, so a list "
        "that rightly puts an earlier gap first loses here; `evaluate gaps` scores those."
    )


def _paragraphs(study: Study, seed: int) -> Table:
    experiment = study.experiment
    sections = {question.key: question.section for question in experiment.book.questions}
    gold = {key: {f"{sections[key]}#{number}"} for key, number in experiment.passages.items()}
    bare = replace(study, book=without_answers(study.book))
    rows: Rows = {
        (name,): Judged(run(make(bare), passages=True), gold, {key: key for key in gold})
        for name, make in {**RANKERS, "text": Text}.items()
    }
    table = score_table(f"{experiment.name}: question to paragraph", rows, ["method"], seed)
    table.note = f"{len(gold):,} questions, without their answers or sections. {table.note}"
    return table


def _misses(experiment: Experiment, judged: Judged | None) -> Table:
    titles = {section.key: section.title or section.key for section in experiment.book.sections}
    columns = ["question", "answer", "its section", "rank", "ranked first", "score"]
    table = Table(f"{experiment.name}: reread's worst misses", columns, detail=True)
    table.note = "The lowest ranks first, then the surest mistakes. n/a: not in the list at all."
    misses = []
    for question in experiment.book.questions:
        if judged and (gold := judged.gold.get(question.key)):
            reciprocal = metrics.reciprocal_rank(judged.lists(question.key), gold)
            first, score = next(iter(judged.rankings[question.key]), ("", 0.0))
            if reciprocal < 1:
                misses.append((reciprocal, -score, question.key, question, first))
    for reciprocal, score, _, question, first in sorted(misses)[:12]:
        own = titles.get(question.section or "", question.section)
        rank = round(1 / reciprocal) if reciprocal else None
        answer = "; ".join(question.right_answers)
        table.rows.append([question.text, answer, own, rank, titles.get(first, ""), -score])
    return table
