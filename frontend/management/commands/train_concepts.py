from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from frontend.management import arguments
from frontend.management.base import RereadCommand


class Command(RereadCommand):
    help = (
        "Train the default concept extractor on books with marked terms, or on experiment folders "
        "with gold/concepts.csv. Set REREAD_CONCEPT_WEIGHTS to the output to use it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_sources(parser)
        parser.add_argument(
            "--output", type=Path, required=True, metavar="FILE", help="where to write the weights"
        )
        parser.add_argument(
            "--fresh", action="store_true", help="start from nothing, not from the present weights"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.concepts import load_labelled
        from textbook.concepts.face.store import load_models, save_models
        from textbook.concepts.face.training import train

        books = [load_labelled(source) for source in options["sources"]]
        models = train(books, None if options["fresh"] else load_models(), self.progress)
        save_models(models, options["output"])
        self.stderr.write(f"Wrote {options['output']}", str)
