from argparse import ArgumentParser
from typing import Any

from frontend.management.base import RereadCommand
from frontend.management.database import open_database
from frontend.pages.dashboard.tables import tabulate_heat_map
from learners.api import courses, gradebook, logs
from learners.api.figures.heat_map import build_mastery_map
from learners.api.figures.scope import Scope
from learners.formats.responses import write_datashop
from textbook.formats.tables.writing import write_csv

FORMATS = {
    "gradebook": lambda course: write_csv(*gradebook.tabulate_gradebook(course)),
    "mastery": lambda course: write_csv(*tabulate_heat_map(build_mastery_map(Scope(course)))),
    "datashop": lambda course: write_datashop(logs.list_responses(course)),
}


class Command(RereadCommand):
    help = "Print a course's gradebook or mastery as CSV, or its answers as a DataShop log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("course", metavar="COURSE", help="the course's slug")
        parser.add_argument("--format", choices=FORMATS, required=True)

    def handle(self, course: str, **options: Any) -> None:
        open_database()
        self.stdout.write(FORMATS[options["format"]](courses.get_course(course)), ending="")
