from argparse import ArgumentParser
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from frontend.management.database import open_database
from frontend.management.importing import ImportCommand, count, name_first
from recommender.api import authoring, pipeline
from textbook.api import books, placing
from textbook.formats.banks import read_bank


class Command(ImportCommand):
    help = "Adds a bank's questions to a book and places each in a section, or updates them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--book", metavar="SLUG")

    def handle(self, path: Path, **options: Any) -> None:
        bank = read_bank(path)
        kinds = Counter(question.kind for question in bank.questions)
        lines = [
            count(len(bank.questions), "question"),
            *(f"  {n:,} {k}" for k, n in kinds.items()),
            *(f"Imported without {w}: {name_first(at)}" for w, at in bank.imported_without.items()),
        ]
        skipped = bank.skipped
        if not options["dry_run"]:
            open_database()
            book = books.get_book(options["book"])
            changes = authoring.import_bank(book, bank)
            pipeline.refresh_book(book.pk, self.progress)
            skipped = changes.skipped
            lines.append(f"{book}: {len(changes.added):,} added, {len(changes.changed):,} changed")
            if waiting := placing.list_unconfirmed(book).count():
                lines.append(f"Confirm where {waiting:,} belong under the book's Questions tab.")
        summary = {
            "questions": [{"kind": q.kind, "text": q.text} for q in bank.questions],
            "skipped": [asdict(item) for item in skipped],
            "imported_without": bank.imported_without,
        }
        self.report(summary, lines, options["json"])
