"""The published table: each source of concepts against each method that uses them."""

from collections.abc import Iterator, Sequence

from recommender.evaluation.phrases import EXPERTS, SLOW
from recommender.evaluation.results import Cell, Table
from recommender.evaluation.scoring import Rows
from recommender.evaluation.sources import Experiment
from textbook.concepts.methods import METHODS

ANYBODY, STUDENT = "anybody", "each student"
GRID = {
    "concept": ("concept", ANYBODY),
    "knowledge": ("knowledge", STUDENT),
    "concept + text": ("blend", ANYBODY),
    "knowledge + text": ("blend", STUDENT),
}


def grid_table(experiment: Experiment, rows: Rows, sources: Sequence[str]) -> Table:
    def cell(*labels: str) -> Cell:
        judged = rows.get(labels)
        return judged.mean() if judged else None

    table = Table(f"{experiment.name}: the published grid, MAP@5", ["concepts from", *GRID])
    for source in sources:
        table.rows.append([source, *(cell(method, source, who) for method, who in GRID.values())])
    text, ours = cell("text", "", ANYBODY), cell("reread", "", ANYBODY)
    empty = [source for source in sources if cell("concept", source, ANYBODY) is None]
    beside = f"Text alone scores {text:.3f}, and reread {ours:.3f}."
    table.note = "\n".join([beside, *_how_to_fill(experiment, empty)])
    return table


def _how_to_fill(experiment: Experiment, empty: Sequence[str]) -> Iterator[str]:
    if slow := [source for source in SLOW if source in empty]:
        install = "" if METHODS[slow[0]].available else "install the research extra and "
        yield (
            f"To fill in {' and '.join(slow)}, {install}use --concepts {','.join(SLOW)}. "
            "Each takes a minute or two for a full book, the first time only."
        )
    if EXPERTS in empty:
        file = (
            "concept_files/list_experts_concepts.txt" if experiment.nested else "gold/concepts.csv"
        )
        yield f"The experts' row needs a book with key terms, or a folder with {file}."
    if "copyrnn" in empty:
        yield "copyrnn exists only as a ready-made list, in RemRec's layout."
    if not experiment.responses:
        yield "The knowledge columns need a folder with responses.csv."
