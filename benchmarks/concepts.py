"""CPU time and memory of finding concepts, on a tenth of a book's sections and on all of them.

python -m benchmarks.concepts SOURCE

For the other methods' times, run `reread evaluate concepts SOURCE`.
"""

import resource
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from recommender.evaluation.results import Cell, Table
from recommender.evaluation.sources import load_source
from textbook.concepts.annotate import annotate
from textbook.concepts.extractors import extract
from textbook.formats.data import Book, Chapter, Passage, Section

REPEATS = 3


def seconds(work: Callable[[Book], object], book: Book) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work(book)
        times.append(time.process_time() - start)
    return min(times)


def with_sections(book: Book, sections: list[Section]) -> Book:
    keys = {section.key for section in sections}
    questions = [question for question in book.questions if question.section in keys]
    return replace(book, chapters=[Chapter("", sections=sections)], questions=questions)


def repetitive(book: Book, times: int) -> Book:
    passage = Passage("1", "paragraph", "", "cell wall. " * times)
    return with_sections(book, [Section("1", "", [passage])])


def measure(name: str, work: Callable[[Book], object], small: Book, large: Book) -> list[Cell]:
    few, many = (sum(section.words for section in book.body) for book in (small, large))
    short, long = seconds(work, small), seconds(work, large)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return [name, many, long, many / few, long / short, megabytes]


if __name__ == "__main__":
    book = load_source(sys.argv[1]).book
    tenth = with_sections(book, book.body[5::10] or book.body)
    rows = [
        measure("face", lambda book: extract(book, top=10), tenth, book),
        measure("annotate", annotate, tenth, book),
        measure("annotate one phrase", annotate, repetitive(book, 10**4), repetitive(book, 10**5)),
    ]
    columns = ["work", "words", "seconds", "times the text", "times as long", "peak MB so far"]
    print(Table("CPU time", columns, rows).as_text())
