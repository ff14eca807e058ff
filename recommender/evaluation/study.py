"""What the methods may see of one source. The slow parts are made once, when first needed."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from recommender.evaluation.sources import Experiment
from recommender.ranking.candidates import find_candidates
from recommender.ranking.data import Candidates
from recommender.ranking.signals import Matcher, Query
from textbook.concepts.annotate import annotate
from textbook.concepts.data import AnnotatedBook, Annotation
from textbook.errors import Refusal
from textbook.formats.data import Book, Question
from textbook.language import language
from textbook.progress import Progress, silent
from textbook.search.index import Index


@dataclass
class Study:
    experiment: Experiment
    book: Book  # the experiment's, without whatever is hidden from the methods
    progress: Progress = field(default=silent, repr=False)
    cache: Path | None = None  # a folder for what slow extractors found

    def __post_init__(self) -> None:
        if not self.book.questions:
            raise Refusal(f"{self.experiment.name} has no questions to rank sections for.")
        if not any(section.text.strip() for section in self.book.body):
            raise Refusal(f"{self.experiment.name} has no text to recommend.")

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {question.key: question for question in self.book.questions}

    @cached_property
    def queries(self) -> dict[str, Query]:
        return {k: Query.of(q, language(self.book.language)) for k, q in self.questions.items()}

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(Index([self.book]))

    @cached_property
    def sections(self) -> list[str]:
        """The keys of the sections that can be recommended, in the matcher's order."""
        return list(self.matcher.index.rows)

    @cached_property
    def paragraphs(self) -> list[str]:
        """The same for passages, each as `section#paragraph`, counted from 1."""
        index, names = self.matcher.index, []
        for row, section in enumerate(index.sections):
            numbers = {passage.key: n for n, passage in enumerate(section.passages, 1)}
            indexed = index.passages[index.passages_of(row)]
            names += [f"{section.key}#{numbers[passage.key]}" for passage in indexed]
        return names

    @cached_property
    def annotation(self) -> Annotation:
        return annotate(self.book, progress=self.progress)

    @cached_property
    def candidates(self) -> dict[str, Candidates]:
        return find_candidates([AnnotatedBook(self.book, self.annotation)], progress=self.progress)


def without_sections(book: Book) -> Book:
    return replace(book, questions=[replace(q, section=None) for q in book.questions])


def without_answers(book: Book) -> Book:
    return replace(book, questions=[replace(q, options=(), explanation="") for q in book.questions])


def without_glossary(book: Book) -> Book:
    chapters = [
        replace(chapter, sections=[replace(section, terms=[]) for section in chapter.sections])
        for chapter in book.chapters
    ]
    return replace(book, chapters=chapters)
