from argparse import ArgumentParser
from typing import Any

from frontend.management.base import RereadCommand
from frontend.management.database import open_database
from frontend.pages.accounts import make_setup_path
from learners.api import accounts
from reread.processes import PARTS, check_address, run_site


class Command(RereadCommand):
    help = "Run the web server, a worker and the scheduler. /healthz answers 200 when ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="default: 127.0.0.1, this computer alone"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--processes",
            type=int,
            default=1,
            metavar="N",
            help="how many web processes (default: 1)",
        )
        parser.add_argument("--only", choices=PARTS, help="run this part alone")

    def handle(self, host: str, port: int, processes: int, only: str | None, **_: Any) -> None:
        parts = [only] if only else PARTS
        address = check_address(host, port) if "web" in parts else None
        open_database()
        if address:
            self.stderr.write(f"Reread is at {address}/", str)
        if address and not accounts.has_administrator():
            self.stderr.write(f"Create its administrator at {address}{make_setup_path()}", str)
        run_site(host, port, parts, max(processes, 1))
