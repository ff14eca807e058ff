from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from frontend.management import arguments
from frontend.management.base import RereadCommand
from learners.tracing.models import MODELS
from textbook.errors import Refusal

if TYPE_CHECKING:
    from learners.formats.responses import Log


class Command(RereadCommand):
    help = "Fit on TRAIN, and predict each answer in TEST from that student's earlier ones."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "train",
            type=Path,
            metavar="TRAIN",
            help="a log: student,question,correct, or DataShop's",
        )
        parser.add_argument(
            "test", type=Path, metavar="TEST", help="the log to print with a column `predicted`"
        )
        parser.add_argument("--model", choices=MODELS, default="reread", help="default: reread")
        arguments.add_kc_model(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from learners.formats.plain import write_predictions
        from learners.formats.responses import read_responses

        self.progress("Reading the logs", 0.0)
        train = read_responses(options["train"], options["kc_model"], options["kc_file"])
        if not train.traced:
            raise Refusal(f"{options['train'].name} holds no answers to fit on.")
        test = read_responses(options["test"], options["kc_model"], options["kc_file"])
        if train.kc_model and test.kc_model not in (None, train.kc_model):
            test = read_responses(options["test"], train.kc_model, options["kc_file"])
        self.progress("Fitting", 0.3)
        predict = MODELS[options["model"]](train.traced)
        self.progress("Predicting", 0.9)
        self.stdout.write(write_predictions(test.traced, predict(test.traced)), ending="")
        self.explain(options["train"], train)
        self.explain(options["test"], test)

    def explain(self, path: Path, log: "Log") -> None:
        if log.kc_model:
            self.stderr.write(f"{path.name}: traced by the KC model “{log.kc_model}”.", str)
        if retries := len(log.responses) - len(log.traced):
            self.stderr.write(f"{path.name}: left out {retries:,} retries.", str)
        if log.skipped:
            first = f"{log.skipped[0].where}: {log.skipped[0].why}"
            self.stderr.write(f"Skipped {len(log.skipped):,} rows, the first at {first}", str)
