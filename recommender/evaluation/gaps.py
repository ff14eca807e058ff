"""The experiment of finding each student's own gap behind a wrong answer."""

from collections.abc import Sequence
from dataclasses import replace

from recommender.evaluation import metrics
from recommender.evaluation.gold import Gaps, read_gaps
from recommender.evaluation.phrases import find_concepts
from recommender.evaluation.planting import plant_gaps
from recommender.evaluation.published import Knowledge, Text
from recommender.evaluation.rankers import RANKERS, OwnFirst
from recommender.evaluation.results import Results, Table
from recommender.evaluation.runs import run
from recommender.evaluation.scoring import (
    Judged,
    mean_table,
    require_unseen,
    score_table,
    trec_files,
)
from recommender.evaluation.sources import Experiment
from recommender.evaluation.study import Study, without_glossary
from textbook.concepts.methods import DEFAULT
from textbook.errors import Refusal
from textbook.progress import Progress, silent

ALL, EARLIER = "all gaps", "gap only in an earlier section"


def evaluate_gaps(
    experiments: Sequence[Experiment], students: int, seed: int = 0, progress: Progress = silent
) -> Results:
    """Gaps are planted in `students` simulated students where a source brings none of its own."""
    results, misses = Results("Finding each student's own gap"), []
    scores: dict[str, dict[str, Table]] = {ALL: {}, EARLIER: {}}
    for source in experiments:
        require_unseen(source)
        experiment, gaps = _with_gaps(source, students, seed)
        study = Study(experiment, without_glossary(experiment.book), progress)
        rows = _judge(study, gaps)
        asked = {key: study.questions[experiment.responses[key].question] for key in gaps}
        earlier = {key: gap for key, gap in gaps.items() if asked[key].section not in gap}
        for part, gold in ((ALL, gaps), (EARLIER, earlier)):
            judged = {name: replace(row, gold=gold) if gold else None for name, row in rows.items()}
            table = score_table(f"{experiment.name}: {part}", judged, ["method"], seed)
            basis = f"{len(gold):,} wrong responses of simulated students; the glossary is hidden."
            table.note = f"{basis} {table.note}"
            results.tables.append(table)
            scores[part][experiment.name] = table
        results.files |= trec_files(experiment.name, rows)
        misses.append(_misses(study, rows["reread",]))
    if len(experiments) > 1:
        results.tables += [mean_table(f"MAP@5: {p}", ["method"], t) for p, t in scores.items()]
    results.tables += misses
    return results


def _with_gaps(experiment: Experiment, students: int, seed: int) -> tuple[Experiment, Gaps]:
    gaps = read_gaps(experiment)
    if gaps is None and any(section.terms for section in experiment.book.body):
        experiment, gaps = plant_gaps(experiment, students, seed)
    if not gaps:
        raise Refusal(
            f"{experiment.name} has no gaps to find. Give a folder with responses.csv and "
            "gold/gaps.qrels, or a book with key terms and graded questions to plant them in."
        )
    return experiment, gaps


def _judge(study: Study, gaps: Gaps) -> dict[tuple[str, ...], Judged]:
    rankers = {name: make(study) for name, make in RANKERS.items()}
    rankers |= {"own section first": OwnFirst(study), "text": (text := Text(study))}
    if concepts := find_concepts(study, DEFAULT):
        rankers |= {"knowledge": Knowledge(concepts), "blend": Knowledge(concepts, text)}
    questions = {key: study.experiment.responses[key].question for key in gaps}
    rows: dict[tuple[str, ...], Judged] = {}
    for name, ranker in rankers.items():
        study.progress(f"{study.experiment.name}: {name}", len(rows) / len(rankers))
        rows[name,] = Judged(run(ranker, personal=True), gaps, questions)
    return rows


def _misses(study: Study, judged: Judged) -> Table:
    titles = {section.key: section.title or section.key for section in study.book.sections}
    columns = ["question", "its section", "gaps missed", "responses", "MAP@5"]
    table = Table(f"{study.experiment.name}: reread's worst misses", columns, detail=True)
    table.note = "The questions that lose the most precision over all their wrong responses."
    precisions = judged.by_question(metrics.average_precision)
    losses = {key: len(values) - sum(values) for key, values in precisions.items()}
    for key in sorted(filter(losses.get, losses), key=lambda key: -losses[key])[:12]:
        queries = [query for query in judged.gold if judged.questions[query] == key]
        missed = {gap for q in queries for gap in judged.gold[q] - set(judged.lists(q)[:1])}
        question, values = study.questions[key], precisions[key]
        names = "; ".join(sorted(titles.get(gap, gap) for gap in missed - {question.section}))
        own = titles.get(question.section or "", "")
        table.rows.append([question.text, own, names, len(values), sum(values) / len(values)])
    return table
