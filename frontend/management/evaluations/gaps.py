from argparse import ArgumentParser
from typing import Any

from recommender.evaluation.results import Results
from textbook.progress import Progress

HELP = "Find the gaps that were planted in simulated students, from their wrong answers."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--students", type=int, default=30, help="to simulate for a book that brings no responses"
    )
    parser.add_argument("--collection", metavar="SLUG", help="which book of an OpenStax bundle")
    parser.add_argument("--seed", type=int, default=0, help="for the students and the bootstrap")


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation.gaps import evaluate_gaps
    from recommender.evaluation.sources import load_sources
    from textbook.errors import Refusal

    if not 1 <= options["students"] <= 1000:
        raise Refusal("--students must be from 1 to 1000.")
    experiments = load_sources(options["sources"], options["collection"])
    return evaluate_gaps(experiments, options["students"], abs(options["seed"]), progress)
