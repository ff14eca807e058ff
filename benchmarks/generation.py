"""How many of a book's long sections get enough generated questions, and the CPU time it takes.

python -m benchmarks.generation SOURCE...

It counts the rows of `reread generate_questions`, which leaves out matching questions.
"""

import sys
import time
from collections import Counter
from dataclasses import replace

from recommender.evaluation.results import Cell, Table
from recommender.evaluation.sources import load_source
from textbook.concepts.annotate import annotate
from textbook.concepts.data import AnnotatedBook
from textbook.generation.questions import ENOUGH, generate_questions

LONG = 500  # words


def measure(source: str) -> list[Cell]:
    book = replace(load_source(source).book, questions=[])
    start = time.process_time()
    made = generate_questions(AnnotatedBook(book, annotate(book)))
    seconds = time.process_time() - start
    counts = Counter(each.question.section for each in made if each.question.kind != "matching")
    long = [counts[section.key] for section in book.body if section.words > LONG]
    return [source, counts.total(), len(long), sum(count >= ENOUGH for count in long), seconds]


if __name__ == "__main__":
    columns = ["source", "questions", f"sections over {LONG} words", f"with {ENOUGH} or more"]
    rows = [measure(source) for source in sys.argv[1:]]
    print(Table("Generated questions", [*columns, "CPU seconds"], rows).as_text())
