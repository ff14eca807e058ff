from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from frontend.management.base import RereadCommand
from reread.archives.restoring import restore_archive


class Command(RereadCommand):
    help = "Fill an empty site from a backup of either database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument("--overwrite", action="store_true", help="replace what the site holds")

    def handle(self, file: Path, overwrite: bool, **options: Any) -> None:
        restore_archive(file, self.progress, overwrite=overwrite)
        self.stderr.write(f"Restored {file}.", str)
