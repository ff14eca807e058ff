"""What tagging a book gives, and what people may tell it."""

from dataclasses import dataclass, field
from typing import Literal

from textbook.formats.data import Book


@dataclass(frozen=True, slots=True)
class Concept:
    """One entry of a book's vocabulary."""

    key: str  # its normal form, the same in every book of one language; at most 200 characters
    name: str
    section: str  # the key of the section that teaches it
    passage: str  # the key of the passage there that defines it; empty if the text never names it
    definition: str = ""
    variants: tuple[str, ...] = ()  # its other spellings in the book
    prerequisites: tuple[str, ...] = ()  # concept keys; the graph has no cycles
    origin: Literal["author", "extractor", "instructor"] = "extractor"


@dataclass(frozen=True, slots=True)
class Mention:
    """A concept at `text[start:end]` of a passage."""

    concept: str
    section: str
    passage: str
    start: int
    end: int


@dataclass(slots=True)
class Annotation:
    """A book's concepts. The inner dicts map a concept's key to a weight up to 1, best first."""

    concepts: dict[str, Concept] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)
    sections: dict[str, dict[str, float]] = field(default_factory=dict)  # taught or used there
    questions: dict[str, dict[str, float]] = field(default_factory=dict)  # what a question needs
    options: dict[str, list[list[str]]] = field(default_factory=dict)  # what each option names
    prerequisites: dict[str, list[str]] = field(default_factory=dict)  # of sections; no cycles


@dataclass(frozen=True, slots=True)
class AnnotatedBook:
    book: Book
    annotation: Annotation


@dataclass(frozen=True, slots=True)
class Correction:
    """One decision of an instructor. They apply in order, and outrank the author and the models.

    add     `phrase` is a concept, taught in `section`.
    remove  `concept` is not one.
    rename  `concept` is called `phrase`.
    merge   `concept` is the same as the concept `into`.
    split   The variant `phrase` of `concept` is a concept of its own.
    link    `question` needs `concept`.
    unlink  `question` does not need `concept`.
    review  The concepts of `section` are right and complete as they stand.
    """

    action: Literal["add", "remove", "rename", "merge", "split", "link", "unlink", "review"]
    concept: str = ""
    phrase: str = ""
    into: str = ""
    section: str = ""
    question: str = ""


@dataclass(frozen=True, slots=True)
class ExpertConcept:
    """One row of an expert's list. Such a list takes the extractor's place."""

    name: str
    section: str = ""  # the key or title of a section that has it; empty leaves that to the text
    variants: tuple[str, ...] = ()
    definition: str = ""
