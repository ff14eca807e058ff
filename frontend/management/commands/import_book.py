from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from frontend.management.database import open_database
from frontend.management.importing import ImportCommand, count
from recommender.api import pipeline
from textbook.api import books, editions
from textbook.concepts.methods import METHODS, require_method
from textbook.formats import data
from textbook.formats.books import read_book
from textbook.models import Book


class Command(ImportCommand):
    help = "Imports a book and tags its concepts. The same book again becomes its next edition."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--collection", metavar="SLUG", help="which book, of several")
        parser.add_argument("--book", metavar="SLUG", help="the book that this is an edition of")
        parser.add_argument("--method", choices=list(METHODS), help="the concept extractor")

    def handle(self, path: Path, **options: Any) -> None:
        if options["method"]:
            require_method(options["method"])
        edition = read_book(path, options["collection"], self.progress)
        book = None if options["dry_run"] else self._store(edition, options)
        self.report(_outline(edition, book), _describe(edition, book), options["json"])

    def _store(self, edition: data.Book, options: dict[str, Any]) -> Book:
        open_database()
        if options["book"]:
            earlier: Book | None = books.get_book(options["book"])
        else:
            earlier = editions.find_earlier_edition(edition, Book.objects.filter(shared=True))
        book = editions.store_edition(edition, earlier, shared=True)
        if options["method"]:
            books.set_method(book, options["method"])
        pipeline.refresh_book(book.pk, self.progress)
        return book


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
    if changes := book.notes.changes:
        questions = ", ".join(f"{n} {change}" for change, n in changes.pop("questions").items())
        sections = ", ".join(f"{len(titles)} {change}" for change, titles in changes.items())
        lines.append(f"Against the last edition, sections: {sections}; questions: {questions}")
        lines += [f"  {change}: {title}" for change in changes for title in changes[change]]
    return lines
