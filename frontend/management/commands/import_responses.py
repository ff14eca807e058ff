from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from frontend.management.database import open_database
from frontend.management.importing import ImportCommand, count
from learners.api import courses
from learners.formats.responses import read_responses
from recommender.api import responses


class Command(ImportCommand):
    help = "Adds a DataShop export or a plain log to a course, and updates its mastery."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--course", metavar="SLUG")
        parser.add_argument("--kc-model", metavar="NAME", help="the model that names the concepts")
        parser.add_argument("--kc-file", type=Path, help="a KC-model export to take them from")

    def handle(self, path: Path, **options: Any) -> None:
        log = read_responses(path, options["kc_model"], options["kc_file"])
        if options["dry_run"]:
            summary = responses.summarise_log(log)
        else:
            open_database()
            summary = responses.import_log(
                courses.get_course(options["course"]), log, self.progress
            )
        lines = [
            f"{count(summary['responses'], 'first attempt')} by "
            f"{count(summary['students'], 'student')}, {summary['correct']:,} right; "
            f"{count(summary['retries'], 'later attempt')}"
        ]
        if log.kc_model:
            lines.append(f"Concepts from the KC model “{log.kc_model}”")
        if others := [name for name in log.kc_models if name != log.kc_model]:
            lines.append(f"--kc-model also takes: {'; '.join(others)}")
        if "added" in summary:
            lines.append(f"{count(summary['added'], 'answer')} new to the course")
        counts = {key: summary[key] for key in ("responses", "correct", "students", "skipped")}
        self.report(counts, lines, options["json"])
