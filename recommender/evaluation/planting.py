"""Gaps that are known to the experiment, because it planted them in a simulated class."""

from dataclasses import replace
from random import Random

from learners.tracing.data import Response
from recommender.evaluation.gold import Gaps
from recommender.evaluation.sources import Experiment
from recommender.ranking.evidence import luck
from recommender.ranking.foundations import authors_foundations

UNKNOWN = 0.25  # the share of sections that a simulated student lacks
SLIP = 0.08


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
