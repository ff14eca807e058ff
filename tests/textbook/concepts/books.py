from functools import cache
from pathlib import Path

import reread
from recommender.evaluation.concepts import load_labelled
from textbook.formats.data import Book, Chapter, Passage, Section, Term

DEMO = Path(reread.__file__).with_name("demo_book")


def section(key, text, *terms, title=""):
    terms = [term if isinstance(term, Term) else Term(term) for term in terms]
    return Section(key, title, [Passage("1", "paragraph", "", text)], terms)


def book(*sections, questions=(), tag="en"):
    return Book("book", "Book", [Chapter("One", sections=[*sections])], [*questions], tag)


def names(annotation):
    return {concept.name for concept in annotation.concepts.values()}


@cache
def demo():
    return load_labelled(DEMO)
