"""An experiment folder's `gold/`. Each reader gives None where the source lacks its file."""

from collections import defaultdict
from pathlib import Path

from recommender.evaluation.sources import Experiment
from textbook.concepts.data import ExpertConcept
from textbook.concepts.expert import read_expert_list
from textbook.errors import Refusal

Gaps = dict[str, set[str]]  # by wrong response, the sections that it needed and the student lacked


def read_concepts(experiment: Experiment) -> list[ExpertConcept] | None:
    if not (path := _find(experiment, "concepts.csv")):
        return None
    concepts, sections = read_expert_list(path), _sections(experiment)
    for concept in concepts:
        if concept.section not in sections:
            raise Refusal(f"{path}: sections.csv has no section “{concept.section}”.")
    return concepts


def read_gaps(experiment: Experiment) -> Gaps | None:
    if not (path := _find(experiment, "gaps.qrels")):
        return None
    gaps, sections = defaultdict(set), _sections(experiment)
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        place = f"{path}, line {number}"
        match line.split():
            case []:
                continue
            case [response, _, section, grade] if grade.removeprefix("-").isdecimal():
                if response not in experiment.responses:
                    raise Refusal(f"{place}: there is no response “{response}”.")
                if section not in sections:
                    raise Refusal(f"{place}: sections.csv has no section “{section}”.")
                if int(grade) > 0:
                    gaps[response].add(section)
            case _:
                raise Refusal(f"{place}: expected “response 0 section 1”.")
    return dict(gaps)


def _find(experiment: Experiment, name: str) -> Path | None:
    path = experiment.folder and experiment.folder / "gold" / name
    return path if path and path.is_file() else None


def _sections(experiment: Experiment) -> set[str]:
    return {section.key for section in experiment.book.body}
