from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from frontend.management import arguments
from recommender.evaluation.results import Results
from textbook.concepts.methods import DEFAULT
from textbook.progress import Progress

HELP = "Find the section that each question comes from, with every ranking method."


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_sources(parser)
    parser.add_argument(
        "--concepts",
        default="",
        metavar="A,B",
        help="more extractors for the published methods; topicrank,textrank fill in their grid",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the bootstrap")


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation.phrases import EXPERTS
    from recommender.evaluation.ranking import evaluate_ranking
    from recommender.evaluation.sources import load_sources

    concepts = [EXPERTS, DEFAULT, *options["concepts"].lower().replace(",", " ").split()]
    experiments = load_sources(options["sources"])
    cache = settings.DATA_DIR / "cache"
    return evaluate_ranking(experiments, concepts, abs(options["seed"]), progress, cache)
