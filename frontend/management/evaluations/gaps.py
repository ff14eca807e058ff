from argparse import ArgumentParser
from typing import Any

from frontend.management import arguments
from recommender.evaluation.results import Results
from textbook.progress import Progress

HELP = "Find the gaps that were planted in simulated students, from their wrong answers."


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_sources(parser)
    parser.add_argument(
        "--students",
        type=int,
        default=30,
        metavar="N",
        help="how many to simulate for a book (default: 30)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the students and the bootstrap"
    )


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation.gaps import evaluate_gaps
    from recommender.evaluation.sources import load_sources
    from textbook.errors import Refusal

    if not 1 <= options["students"] <= 1000:
        raise Refusal("--students must be from 1 to 1000.")
    experiments = load_sources(options["sources"])
    return evaluate_gaps(experiments, options["students"], abs(options["seed"]), progress)
