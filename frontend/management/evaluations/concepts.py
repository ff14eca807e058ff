from argparse import ArgumentParser
from typing import Any

from frontend.management import arguments
from recommender.evaluation.results import Results
from textbook.concepts.methods import METHODS, require_method
from textbook.progress import Progress

HELP = "Find each section's concepts. Gold is gold/concepts.csv, or a book's own key terms."


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_sources(parser)
    parser.add_argument(
        "--methods",
        metavar="M,M",
        help=f"some of {', '.join(METHODS)} (default: all that are installed)",
    )


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation.concepts import evaluate_concepts, load_labelled

    installed = [name for name, method in METHODS.items() if method.available]
    chosen = (options["methods"] or "").replace(",", " ").split()
    methods = [require_method(name).name for name in dict.fromkeys(chosen or installed)]
    return evaluate_concepts(list(map(load_labelled, options["sources"])), methods, progress)
