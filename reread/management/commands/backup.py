from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from frontend.management.base import RereadCommand
from frontend.management.database import holds_data, open_database
from reread.archives.writing import write_archive
from textbook.errors import Refusal


class Command(RereadCommand):
    help = "Save the database and the pictures in one archive. The site may be in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the zip file to write")

    def handle(self, file: Path, **options: Any) -> None:
        open_database()
        if not holds_data():
            raise Refusal(f"There is nothing to back up. Is {settings.DATA_DIR} the right folder?")
        write_archive(file, self.progress)
        self.stderr.write(f"Saved {file}. It holds students' data: keep it private.", str)
