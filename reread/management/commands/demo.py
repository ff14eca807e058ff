from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from frontend.management.base import RereadCommand
from frontend.management.database import open_database
from reread.demo import build_demo, claim_folder
from reread.processes import check_address, run_site


class Command(RereadCommand):
    help = "Build the sample course with a simulated class, and serve it to this computer alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-serve", action="store_true", help="only build it")

    def handle(self, port: int, no_serve: bool, **options: Any) -> None:
        address = None if no_serve else check_address("127.0.0.1", port)
        claim_folder(settings.DATA_DIR)
        open_database()
        build_demo(self.progress)
        self.stderr.write(f"The demo's data is in {settings.DATA_DIR}", str)
        if address:
            self.stderr.write(f"Open {address}/ (Ctrl+C stops it)", str)
            run_site("127.0.0.1", port)
