from argparse import ArgumentParser
from typing import Any

from frontend.management import arguments
from frontend.management.base import RereadCommand
from textbook.concepts.methods import DEFAULT, METHODS
from textbook.errors import Refusal


class Command(RereadCommand):
    help = "Print each section's concepts as CSV, best first, from its text alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_source(parser)
        parser.add_argument(
            "--method", choices=METHODS, default=DEFAULT, help=f"default: {DEFAULT}"
        )
        parser.add_argument(
            "--top",
            type=int,
            metavar="K",
            help="the K best of each section (default: all that the method offers)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.sources import load_source
        from textbook.concepts.extractors import extract
        from textbook.formats.tables.writing import write_csv

        if options["top"] is not None and options["top"] < 1:
            raise Refusal("--top must be 1 or more.")
        book = load_source(options["source"]).book
        sections = extract(book, options["method"], options["top"], self.progress)
        rows = (
            (section, phrase, float(f"{weight:.4g}"))
            for section, phrases in sections.items()
            for phrase, weight in phrases
        )
        self.stdout.write(write_csv(("item_id", "concept", "weight"), rows), ending="")
