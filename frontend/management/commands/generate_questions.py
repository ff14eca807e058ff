from argparse import ArgumentParser
from typing import Any

from frontend.management import arguments
from frontend.management.base import RereadCommand


class Command(RereadCommand):
    help = "Print blank and choice questions made from a book's own sentences, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        arguments.add_source(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from recommender.evaluation.sources import load_source
        from textbook.concepts.annotate import annotate
        from textbook.concepts.data import AnnotatedBook
        from textbook.formats.tables.writing import write_csv
        from textbook.generation.questions import generate_questions

        book = load_source(options["source"]).book
        book.questions = []
        tagged = AnnotatedBook(book, annotate(book, progress=self.progress))
        rows = [
            (q.key, q.text, q.right_answers[0], " | ".join(q.distractors), q.section)
            for made in generate_questions(tagged, self.progress)
            if (q := made.question).kind != "matching"  # which these columns cannot hold
        ]
        if not rows:
            self.stderr.write("The book has no glossary or defining sentences to ask about.")
        header = ("question", "text", "answer", "distractors", "section")
        self.stdout.write(write_csv(header, rows), ending="")
