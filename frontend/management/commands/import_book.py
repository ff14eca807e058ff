from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
import yaml

from frontend.management.database import open_database
from frontend.management.importing import ImportCommand, count
from recommender.api import pipeline, publishing
from textbook.api import books, editions
from textbook.concepts.methods import METHODS, require_method
from textbook.errors import Refusal
from textbook.formats import data
from textbook.formats.books import read_book
from textbook.formats.outline.edits import Edit, apply_edits, keep_fitting
from textbook.models import Book


class Command(ImportCommand):
    help = "Imports a book and tags its concepts. The same book again becomes its next edition."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--collection", metavar="SLUG", help="which book, of several")
        parser.add_argument("--book", metavar="SLUG", help="the book that this is an edition of")
        parser.add_argument("--method", choices=list(METHODS), help="the concept extractor")
        parser.add_argument(
            "--outline", metavar="FILE", type=Path, help="a YAML or JSON list of outline edits"
        )

    def handle(self, path: Path, **options: Any) -> None:
        if options["method"]:
            require_method(options["method"])
        edits = _read_edits(options["outline"]) if options["outline"] else None
        whole, book = read_book(path, options["collection"], self.progress), None
        if not options["dry_run"]:
            earlier = _find_earlier(whole, options["book"])
            if edits is None:
                edits = self._repeat_edits(whole, earlier)
            book = publishing.publish_edition(whole, edits, earlier)
            if options["method"]:
                books.set_method(book, options["method"])
            pipeline.refresh_book(book.pk, self.progress)
        edition = apply_edits(whole, edits or ())
        self.report(_outline(edition, book), _describe(edition, book), options["json"])

    def _repeat_edits(self, whole: data.Book, earlier: Book | None) -> list[Edit]:
        last = publishing.list_last_edits(earlier)
        fitting = keep_fitting(whole, last)
        for edit in last:
            self.stderr.write(
                f"{'As before' if edit in fitting else 'No longer fits'}: {edit}", str
            )
        return fitting


def _read_edits(path: Path) -> list[Edit]:
    try:  # this loader leaves a title such as 1984 or No as text
        return msgspec.convert(yaml.load(path.read_bytes(), yaml.BaseLoader), list[Edit])
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise Refusal(f"{path.name} is not a list of outline edits: {error}") from None


def _find_earlier(whole: data.Book, slug: str | None) -> Book | None:
    open_database()
    if slug:
        return books.get_book(slug)
    return publishing.recognise_book(whole, Book.objects.filter(shared=True))


def _outline(edition: data.Book, book: Book | None) -> dict[str, Any]:
    return {
        "slug": book.slug if book else edition.slug,
        "title": edition.title,
        "chapters": [
            {
                "title": chapter.title,
                "matter": chapter.matter,
                "sections": [{"title": s.title, "words": s.words} for s in chapter.sections],
            }
            for chapter in edition.chapters
        ],
        "questions": len(edition.questions),
        "graded_questions": sum(question.graded for question in edition.questions),
        "skipped": [asdict(skipped) for skipped in edition.skipped],
    }


def _describe(edition: data.Book, book: Book | None) -> list[str]:
    chapters = sum(chapter.matter == "body" for chapter in edition.chapters)
    graded = sum(question.graded for question in edition.questions)
    lines = [
        f"{edition.title} ({book.slug})" if book else f"{edition.title} (not stored)",
        f"  {count(chapters, 'chapter')} with {count(len(edition.body), 'section')}",
        *(f"  {c.matter} matter: {c.title}" for c in edition.chapters if c.matter != "body"),
        f"  {count(graded, 'auto-graded question')}, {len(edition.questions) - graded:,} open",
    ]
    if book is None:
        return lines
    lines.append(f"  {count(book.concepts.count(), 'concept')}")
    if changes := editions.load_changes(book):
        titles = {"added": changes.added, "changed": changes.changed, "removed": changes.removed}
        questions = ", ".join(f"{n} {change}" for change, n in asdict(changes.questions).items())
        sections = ", ".join(f"{len(titles[change])} {change}" for change in titles)
        lines.append(f"Against the last edition, sections: {sections}; questions: {questions}")
        lines += [f"  {change}: {title}" for change in titles for title in titles[change]]
        lines += [f"  new or changed chapter: {title}" for title in changes.chapters]
    return lines
