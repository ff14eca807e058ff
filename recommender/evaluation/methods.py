"""One method, chosen by name, run over one source."""

from pathlib import Path

from recommender.evaluation.phrases import find_concepts, require_sources
from recommender.evaluation.published import Concept, Knowledge, Text
from recommender.evaluation.rankers import RANKERS
from recommender.evaluation.runs import Ranker, Run, run
from recommender.evaluation.sources import Experiment
from recommender.evaluation.study import Study
from textbook.concepts.methods import DEFAULT
from textbook.errors import Refusal
from textbook.progress import Progress, silent

PUBLISHED = ("text", "concept", "knowledge", "blend")


def rank_source(
    experiment: Experiment,
    method: str = "reread",
    concepts: str | None = None,
    *,
    personal: bool = False,
    passages: bool = False,
    progress: Progress = silent,
    cache: Path | None = None,
) -> Run:
    """The methods see each question's section where the source gives it, as on the site."""
    if method not in (known := [*RANKERS, *PUBLISHED]):
        raise Refusal(f"There is no method “{method}”. Choose from {', '.join(known)}.")
    if (personal or method == "knowledge") and not experiment.responses:
        raise Refusal(f"{experiment.name} has no responses.csv, so no student to rank for.")
    if method == "knowledge" and not personal:
        raise Refusal("The method “knowledge” ranks for a student. Add --personal.")
    if concepts and method in (*RANKERS, "text"):
        raise Refusal(f"--concepts is for concept, knowledge and blend, not for “{method}”.")
    require_sources(experiment, filter(None, [concepts]))
    study = Study(experiment, experiment.book, progress, cache)
    return run(_ranker(study, method, concepts), personal=personal, passages=passages)


def _ranker(study: Study, method: str, source: str | None) -> Ranker:
    if method in RANKERS:
        return RANKERS[method](study)
    if method == "text":
        return Text(study)
    source = source or ("topicrank" if "topicrank" in study.experiment.phrases else DEFAULT)
    if (concepts := find_concepts(study, source)) is None:
        raise Refusal(f"{study.experiment.name} has no concepts from {source}.")
    if method == "concept":
        return Concept(concepts)
    return Knowledge(concepts, Text(study) if method == "blend" else None)
