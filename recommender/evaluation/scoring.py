"""From runs and gold to a table of figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from statistics import fmean

from recommender.evaluation import metrics
from recommender.evaluation.metrics import Metric
from recommender.evaluation.results import Cell, Table
from recommender.evaluation.runs import Run, as_qrels, as_trec
from recommender.evaluation.sources import Experiment
from recommender.ranking.weights import load_model
from textbook.errors import Refusal

METRICS: dict[str, Metric] = {
    "MAP@5": metrics.average_precision,
    "MRR": metrics.reciprocal_rank,
    "nDCG@5": metrics.ndcg,
    "hit@1": metrics.first_hit,
}
FEWEST = 10  # questions; drawing again from fewer gives a false certainty
LEGEND = (
    "low and high bound a 95% interval of MAP@5, and p tests its paired difference from the first "
    f"row; both are bootstrapped by question, and need {FEWEST} questions."
)


@dataclass(frozen=True, slots=True)
class Judged:
    """A run beside its gold. `questions` gives each query's question."""

    rankings: Run
    gold: Mapping[str, Set[str]]
    questions: Mapping[str, str]

    def lists(self, query: str) -> list[str]:
        return [key for key, _ in self.rankings.get(query, [])]

    def by_question(self, metric: Metric) -> dict[str, list[float]]:
        values = defaultdict(list)
        for query, relevant in self.gold.items():
            values[self.questions[query]].append(metric(self.lists(query), relevant))
        return values

    def mean(self, metric: Metric = metrics.average_precision) -> float:
        return fmean(value for group in self.by_question(metric).values() for value in group)

    def varied(self) -> float | None:
        """Of the questions that several students missed, the share whose lists differ."""
        lists = defaultdict(list)
        for query in self.gold:
            lists[self.questions[query]].append(tuple(self.lists(query)))
        several = [len(set(found)) > 1 for found in lists.values() if len(found) > 1]
        return fmean(several) if several else None


Labels = tuple[str, ...]  # what names a run in a table
Rows = dict[Labels, Judged | None]


def score_table(
    title: str,
    rows: Mapping[Labels, Judged | None],
    labels: Sequence[str],
    seed: int,
    extra: Mapping[str, Metric] | None = None,
) -> Table:
    """A row for each run, named by `labels`. Each is tested against the first; None gives n/a."""
    others = {**METRICS, **(extra or {})}
    del others["MAP@5"]
    columns = [*labels, "MAP@5", "low", "high", "p", *others, "lists differ"]
    table = Table(title, columns, note=LEGEND, plot="MAP@5")
    first = next(iter(rows.values()))
    for names, judged in rows.items():
        cells: list[Cell] = [*names]
        if judged:
            cells += [judged.mean(), *_certainty(judged, first, seed)]
            cells += [*map(judged.mean, others.values()), judged.varied()]
        table.rows.append(cells + [None] * (len(columns) - len(cells)))
    if all(row[-1] is None for row in table.rows):
        table.columns, table.rows = columns[:-1], [row[:-1] for row in table.rows]
    else:
        table.note += (
            " Lists differ: the share of questions for which students got different lists."
        )
    return table


def mean_table(title: str, labels: Sequence[str], tables: Mapping[str, Table]) -> Table:
    """MAP@5 of each source side by side. The mean is n/a unless a row has them all."""
    found: dict[tuple[Cell, ...], dict[str, Cell]] = defaultdict(dict)
    for source, table in tables.items():
        for record in table.records():
            found[tuple(record[label] for label in labels)][source] = record["MAP@5"]
    summary = Table(title, [*labels, *tables, "mean"], plot="mean")
    for names, by_source in found.items():
        cells = [by_source.get(source) for source in tables]
        values = [cell for cell in cells if isinstance(cell, float)]
        summary.rows.append([*names, *cells, fmean(values) if len(values) == len(cells) else None])
    return summary


def trec_files(name: str, rows: Mapping[Labels, Judged | None]) -> dict[str, str]:
    """Each run and its gold, from which trec_eval or ir_measures gives the same figures."""
    files = {}
    for labels, judged in rows.items():
        if judged:
            method = "-".join(filter(None, labels))
            asked = (
                "questions"
                if judged.questions.keys() == {*judged.questions.values()}
                else "responses"
            )
            files[f"{name}.{asked}.qrels"] = as_qrels(judged.gold)
            files[f"{name}.{method}.run"] = as_trec(judged.rankings, method)
    return files


def require_unseen(experiment: Experiment) -> None:
    """There are weights without any one training book, but none without two."""
    if len(seen := load_model().seen(experiment.book)) > 1:
        raise Refusal(
            f"{experiment.name} shares text with {' and '.join(each.book for each in seen)}, "
            "which the ranker was trained on. Evaluate one book at a time."
        )


def _certainty(judged: Judged, first: Judged | None, seed: int) -> list[Cell]:
    """The columns low, high and p."""
    groups = list(judged.by_question(metrics.average_precision).values())
    if len(groups) < FEWEST:
        return [None, None, None]
    p = _p_value(judged, first, seed) if first and judged is not first else None
    return [*metrics.interval(groups, seed), p]


def _p_value(one: Judged, other: Judged, seed: int) -> float:
    ours, theirs = (each.by_question(metrics.average_precision) for each in (one, other))
    differences = [[fmean(ours[q]) - fmean(theirs[q])] * len(ours[q]) for q in ours]
    return metrics.p_value(differences, seed)
