from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from learners.tracing.models import MODELS
from recommender.evaluation.results import Results
from textbook.progress import Progress

HELP = (
    "Predict unseen students' answers. A source is a folder with train and test files, "
    "or one log, which is split by student."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        action="append",
        choices=MODELS,
        help="may be repeated (default: all but pybkt, which is slow)",
    )
    add_kc_arguments(parser)


def add_kc_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--kc-model", metavar="NAME", help="the DataShop KC model to trace by")
    parser.add_argument("--kc-file", type=Path, metavar="FILE", help="a DataShop KC-model export")


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation import tracing

    models = options["model"] or [model for model in MODELS if model != "pybkt"]
    results = Results("Knowledge tracing")
    for source in options["sources"]:
        progress(f"Reading {source.name}", 0.0)
        split = tracing.load_split(source, options["kc_model"], options["kc_file"])
        results.tables.append(tracing.score_models(split, models, progress))
        if split.exam:
            results.tables.append(tracing.score_mastery(split, split.exam))
    return results
