"""What the import commands share."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from frontend.management.base import RereadCommand
from textbook.formats.skipped import group_skipped


class ImportCommand(RereadCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="read it, and store nothing")
        parser.add_argument("--json", action="store_true", help="print what was read as JSON")

    def report(self, summary: dict[str, Any], lines: Iterable[str], as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps(summary, ensure_ascii=False, indent=1))
            return
        for why, places in group_skipped(summary["skipped"]):
            self.stdout.write(f"Skipped {name_first(places)}: {why}")
        self.stdout.write("\n".join(lines))


def name_first(places: list[str]) -> str:
    more = f" and {len(places) - 5:,} more (--json lists all)" if len(places) > 5 else ""
    return "; ".join(places[:5]) + more


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
