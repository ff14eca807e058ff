"""Run by `reread shell`: the cast's course, with the kinds of question that cells.md lacks."""

from learners.api import accounts, courses
from recommender.api import pipeline
from textbook.api import questions
from textbook.formats.data import Option, Question
from textbook.models import Book

book = Book.objects.get()
pumps = book.sections.get(key="pumps")
sizes = [Option("Molecule"), Option("Mitochondrion"), Option("Cell")]
jobs = [Option("ATP", partner="Pays for work"), Option("Membrane", partner="Guards the cell")]
for kind, text, options in (("ordering", "Smallest first.", sizes), ("matching", "Match.", jobs)):
    row = questions.write_question(book, Question("", kind, text, text, tuple(options)))
    questions.move_question(row, pumps)

password = "correct horse battery"
ines = accounts.create_account("ines", "Ines", password, is_instructor=True)
course = courses.create_course(ines, "Biology", [book])
for name in ("kay", "tom", "olive", "cleo"):
    courses.join_course(accounts.create_account(name, name.title(), password), course)
pipeline.refresh_book(book.pk)
