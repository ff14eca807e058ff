"""Gaps that are known to the experiment: read from a folder's gold, or planted in a new class."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from learners.tracing.data import Response
from recommender.evaluation.sources import Experiment
from recommender.ranking.evidence import luck
from textbook.concepts.keys import concept_key
from textbook.concepts.terms import spellings
from textbook.errors import Refusal
from textbook.formats.data import Book, Question
from textbook.language import language

Gaps = dict[str, set[str]]  # by wrong response, the sections that it needed and the student lacked

UNKNOWN = 0.25  # the share of sections that a simulated student lacks
SLIP = 0.08
COMMONPLACE = 0.2  # a term in this share of the sections is picked up anywhere


def read_gaps(path: Path, experiment: Experiment) -> Gaps:
    gaps = defaultdict(set)
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        match line.split():
            case []:
                continue
            case [response, _, section, grade] if grade.removeprefix("-").isdecimal():
                if response not in experiment.responses:
                    raise Refusal(f"{path}, line {number}: there is no response “{response}”.")
                if int(grade) > 0:
                    gaps[response].add(section)
            case _:
                raise Refusal(f"{path}, line {number}: expected “response 0 section 1”.")
    return dict(gaps)


def plant_gaps(experiment: Experiment, students: int, seed: int) -> tuple[Experiment, Gaps]:
    """Simulated students who never learn answer every graded question, in the book's order."""
    random, book = Random(seed), experiment.book
    needed = _needed_sections(book)
    responses, gaps = {}, {}
    for student in range(1, students + 1):
        unknown = {section.key for section in book.body if random.random() < UNKNOWN}
        for question, sections in needed:
            lacking = sections & unknown
            right = random.random() < ((luck(question) or 0.1) if lacking else 1 - SLIP)
            key = f"r{len(responses) + 1}"
            responses[key] = Response(f"s{student}", question.key, (), float(right))
            if lacking and not right:
                gaps[key] = lacking
    return replace(experiment, responses=responses), gaps


def _needed_sections(book: Book) -> list[tuple[Question, set[str]]]:
    """A question needs its section, and each earlier one whose key terms it uses."""
    tongue = language(book.language)

    def words(text: str) -> str:
        return f" {' '.join(concept_key(word, tongue) for word in text.split())} "

    texts = [words(section.text) for section in book.body]
    taught: list[tuple[str, str]] = []
    needed = []
    for section in book.body:
        for question in book.questions:
            if question.graded and question.section == section.key:
                asked = words(" ".join([question.text, *question.right_answers]))
                needed.append((question, {section.key} | {s for t, s in taught if t in asked}))
        for key in (
            concept_key(n, tongue) for t in section.terms for n in spellings(t.name, tongue)
        ):
            if sum(f" {key} " in text for text in texts) <= max(COMMONPLACE * len(texts), 3):
                taught.append((f" {key} ", section.key))
    return needed
