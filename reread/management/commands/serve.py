from argparse import ArgumentParser
from typing import Any

from frontend.management.base import RereadCommand
from frontend.management.database import open_database
from frontend.pages.accounts import make_setup_path
from learners.api import accounts
from reread.processes import check_address, run_site


class Command(RereadCommand):
    help = "Runs the web server and its worker. /healthz answers 200 when they are ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, host: str, port: int, **options: Any) -> None:
        address = check_address(host, port)
        open_database()
        self.stderr.write(f"Reread is at {address}/", str)
        if not accounts.has_administrator():
            self.stderr.write(f"Create its administrator at {address}{make_setup_path()}", str)
        run_site(host, port)
