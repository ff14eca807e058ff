"""What experiments run on: an experiment folder, RemRec's layout, or any importable book."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

from learners.formats.cells import clean
from learners.formats.responses import read_responses
from learners.tracing.data import Response
from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Option, Passage, Question, QuestionKind, Section
from textbook.formats.tables import Table, read_table
from textbook.language import guess_language

Phrases = dict[str, list[str]]  # by the key of a section or a question


@dataclass(slots=True)
class Experiment:
    """A book with what else its source gives. Nothing here comes from a folder's `gold/`."""

    name: str
    book: Book
    folder: Path | None = None  # of an experiment folder, where `gold/` may be
    responses: dict[str, Response] = field(default_factory=dict)  # by key, as a log gives them
    passages: dict[str, str] = field(default_factory=dict)  # that answer questions, by question
    phrases: dict[str, Phrases] = field(default_factory=dict)  # ready-made concepts, by extractor
    nested: bool = False  # sections match when their keys' first three parts do, as in RemRec


def load_source(source: Path | str) -> Experiment:
    """`PATH#SLUG` picks one book of an OpenStax repository."""
    path = Path(source)
    if not path.exists():
        whole, _, slug = str(source).rpartition("#")
        if not whole or not Path(whole).exists():
            raise Refusal(f"There is no file or folder {whole or path}.")
        return _read_book(Path(whole), slug)
    if (path / "sections.csv").is_file():
        return _read_folder(path)
    for folder in (path, path / "data"):
        if (folder / "section2text.csv").is_file():
            return _read_remrec(folder, path.resolve().name)
    if path.name in ("sections.csv", "questions.csv", "section2text.csv", "quiz_text_section.csv"):
        raise Refusal(f"{path.name} is one part of an experiment. Give its folder: {path.parent}")
    if (path / "questions.csv").is_file() and (path / "responses.csv").is_file():
        raise Refusal(f"{path} looks like an experiment folder, but has no sections.csv.")
    if inner := min(path.glob("*/sections.csv"), default=None):
        raise Refusal(f"{path} holds experiment folders. Name each one, as in {inner.parent}")
    return _read_book(path)


def load_sources(paths: Sequence[Path]) -> list[Experiment]:
    """Like `load_source`, but sources with one name are numbered apart."""
    experiments = [load_source(path) for path in paths]
    names: Counter[str] = Counter()
    for experiment in experiments:
        names[experiment.name] += 1
        if (count := names[experiment.name]) > 1:
            experiment.name += f"-{count}"
    return experiments


def _read_book(path: Path, slug: str = "") -> Experiment:
    from textbook.formats.books import SeveralBooks, read_book

    try:
        return Experiment(slug or path.resolve().stem, read_book(path, slug or None))
    except SeveralBooks as several:
        choices = " or ".join(f"'{path}#{choice}'" for choice in several.choices)
        raise Refusal(f"Name one of the books in {path}: {choices}") from None


def _read_folder(folder: Path) -> Experiment:
    table = read_table(folder / "sections.csv", {"section", "text"})
    sections = [_section(*cells) for _, cells in _keyed(table, "section", "title", "text")]
    name = folder.resolve().name
    experiment = Experiment(name, _book(name, sections), folder)
    if (folder / "questions.csv").is_file():
        _read_questions(folder / "questions.csv", experiment)
    if (folder / "responses.csv").is_file():
        _add_responses(folder / "responses.csv", experiment)
    return experiment


def _read_questions(path: Path, experiment: Experiment) -> None:
    table = read_table(path, {"question", "text"})
    sections = {section.key for section in experiment.book.sections}
    columns = ("question", "text", "answer", "distractors", "section", "paragraph")
    for row, (key, text, answer, distractors, section, passage) in _keyed(table, *columns):
        if section and section not in sections:
            table.refuse(row, "section", f"sections.csv has no section “{section}”.")
        experiment.book.questions.append(_question(key, text, section, answer, distractors))
        if passage:
            experiment.passages[key] = f"{table.number(row, 'paragraph', passage):g}"


def _add_responses(path: Path, experiment: Experiment) -> None:
    """A response that has no name goes by its row."""
    questions = {clean(question.key): question.key for question in experiment.book.questions}
    for response in read_responses(path).traced:
        key, place = response.id or f"row{response.row}", f"{path.name}, row {response.row}"
        if response.question not in questions:
            raise Refusal(
                f"{place}, column “question”: there is no question “{response.question}”."
            )
        if other := experiment.responses.get(key):
            raise Refusal(f"{place}, column “response”: “{key}” is also in row {other.row}.")
        experiment.responses[key] = replace(response, question=questions[response.question])


def _read_remrec(folder: Path, name: str) -> Experiment:
    table = read_table(folder / "section2text.csv", {"section", "text"})
    sections = [_section(key, key, text) for _, (key, text) in _keyed(table, "section", "text")]
    experiment = Experiment(name, _book(name, sections), nested=True)
    table = read_table(folder / "quiz_text_section.csv", {"quizid", "text", "section"})
    rows = _keyed(table, "quizid", "text", "section")
    experiment.book.questions += [_question(*cells) for _, cells in rows]
    if (folder / "responses.csv").is_file():
        _add_responses(folder / "responses.csv", experiment)
    for path in sorted(folder.glob("concept_files/*_concepts.*")):
        phrases = experiment.phrases.setdefault(path.stem.split("_")[-2].lower(), {})
        table = read_table(path, {"item_id", "concept"})
        for _, (key, phrase) in table.select("item_id", "concept"):
            phrases.setdefault(key, []).append(phrase)
    return experiment


def _keyed(table: Table, *columns: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of a table whose first named column tells them apart."""
    seen: dict[str, int] = {}
    for row, cells in table.select(*columns):
        if not cells[0]:
            table.refuse(row, columns[0], "it is empty.")
        if seen.setdefault(cells[0], row) != row:
            table.refuse(row, columns[0], f"“{cells[0]}” is also in row {seen[cells[0]]}.")
        yield row, cells


def _book(name: str, sections: list[Section]) -> Book:
    if not sections:
        raise Refusal(f"{name} has no sections.")
    tag = guess_language(" ".join(section.text for section in sections))
    return Book(name, name, [Chapter(name, sections=sections)], language=tag)


def _section(key: str, title: str, text: str) -> Section:
    paragraphs = filter(None, map(str.strip, re.split(r"\n\s*\n", text.replace("\r\n", "\n"))))
    passages = [
        Passage(str(number), "paragraph", f"<p>{escape(paragraph)}</p>", paragraph)
        for number, paragraph in enumerate(paragraphs, 1)
    ]
    return Section(key, title, passages)


def _question(key: str, text: str, section: str, answer: str = "", wrong: str = "") -> Question:
    right = [Option(answer, weight=1.0)] if answer else []
    distractors = [Option(option.strip()) for option in wrong.split(" | ") if option.strip()]
    options = (*right, *distractors)
    html = f"<p>{escape(text)}</p>"
    kind: QuestionKind = "choice" if distractors else "short"
    return Question(key, kind, html, text, options, section=section or None)
