from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from frontend.management import evaluations
from frontend.management.base import RereadCommand
from textbook.errors import Refusal


class Command(RereadCommand):
    help = "Score every method side by side, against gold that the methods never see."

    def add_arguments(self, parser: ArgumentParser) -> None:
        subcommands = parser.add_subparsers(required=True)
        for found in iter_modules(evaluations.__path__):
            module = import_module(f"{evaluations.__name__}.{found.name}")
            sub = subcommands.add_parser(found.name, help=module.HELP, description=module.HELP)
            sub.set_defaults(run=module.run)
            module.add_arguments(sub)
            sub.add_argument("--json", action="store_true", help="print JSON instead of text")
            sub.add_argument(
                "--report", type=Path, metavar="DIR", help="write a web page and data files there"
            )

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.report import write_report

        if options["report"]:
            if options["report"].is_file():
                raise Refusal(f"--report takes a folder, and {options['report']} is a file.")
            options["report"].mkdir(parents=True, exist_ok=True)  # fails before the long work
        results = options["run"](options, self.progress)
        self.stdout.write(results.as_json() if options["json"] else results.as_text())
        if options["report"]:
            self.stderr.write(f"Wrote {write_report(results, options['report'])}", str)
