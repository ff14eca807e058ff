from argparse import ArgumentParser
from typing import Any

from frontend.management import arguments
from learners.tracing.models import MODELS
from recommender.evaluation.results import Results
from textbook.progress import Progress

HELP = "Predict unseen students' answers, with every model."


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_sources(
        parser, "a folder with train.* and test.*, or one log to split by student"
    )
    parser.add_argument(
        "--model",
        action="append",
        choices=MODELS,
        help="may be repeated (default: all but pybkt, which is slow)",
    )
    arguments.add_kc_model(parser)


def run(options: dict[str, Any], progress: Progress) -> Results:
    from recommender.evaluation import exams, tracing

    models = options["model"] or [model for model in MODELS if model != "pybkt"]
    results = Results("Knowledge tracing")
    for source in options["sources"]:
        progress(f"Reading {source.name}", 0.0)
        split = tracing.load_split(source, options["kc_model"], options["kc_file"])
        results.tables.append(tracing.score_models(split, models, progress))
        if split.exam:
            results.tables.append(exams.score_mastery(split, split.exam))
    return results
