from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from frontend.management import arguments
from frontend.management.base import RereadCommand
from recommender.ranking.weights import SHIPPED


class Command(RereadCommand):
    help = "Learn the ranker's weights from books with key terms and choice questions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_sources(parser)
        parser.add_argument(
            "--output",
            type=Path,
            default=SHIPPED,
            metavar="FILE",
            help="where to write them (default: over those that Reread uses)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.sources import load_source
        from recommender.ranking.training import train

        model = train([load_source(path).book for path in options["sources"]], self.progress)
        options["output"].write_text(model.as_json(), encoding="utf-8")
        self.stderr.write(f"Wrote {options['output']}", str)
