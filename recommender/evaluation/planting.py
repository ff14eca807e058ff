"""Gaps that are known to the experiment: read from a folder's gold, or planted in a new class."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from learners.tracing.data import Response
from recommender.evaluation.sources import Experiment
from recommender.ranking.evidence import luck
from recommender.ranking.foundations import authors_foundations
from textbook.errors import Refusal

Gaps = dict[str, set[str]]  # by wrong response, the sections that it needed and the student lacked

UNKNOWN = 0.25  # the share of sections that a simulated student lacks
SLIP = 0.08


def read_gaps(path: Path, experiment: Experiment) -> Gaps:
    gaps = defaultdict(set)
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        match line.split():
            case []:
                continue
            case [response, _, section, grade] if grade.removeprefix("-").isdecimal():
                if response not in experiment.responses:
                    raise Refusal(f"{path}, line {number}: there is no response “{response}”.")
                if int(grade) > 0:
                    gaps[response].add(section)
            case _:
                raise Refusal(f"{path}, line {number}: expected “response 0 section 1”.")
    return dict(gaps)


def plant_gaps(experiment: Experiment, students: int, seed: int) -> tuple[Experiment, Gaps]:
    """Simulated students who never learn answer every graded question, in the book's order."""
    random, book = Random(seed), experiment.book
    graded = {question.key: question for question in book.questions if question.graded}
    needed = [
        (graded[key], {graded[key].section or "", *earlier})
        for key, earlier in authors_foundations(book).items()
        if key in graded
    ]
    responses: dict[str, Response] = {}
    gaps: Gaps = {}
    for student in range(1, students + 1):
        unknown = {section.key for section in book.body if random.random() < UNKNOWN}
        for question, sections in needed:
            lacking = sections & unknown
            right = random.random() < ((luck(question) or 0.1) if lacking else 1 - SLIP)
            key = f"r{len(responses) + 1}"
            responses[key] = Response(f"s{student}", question.key, (), float(right))
            if lacking and not right:
                gaps[key] = lacking
    return replace(experiment, responses=responses), gaps
