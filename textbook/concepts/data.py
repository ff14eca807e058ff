"""What tagging a book gives, and what people may tell it."""

from dataclasses import dataclass, field
from typing import Literal

from textbook.formats.data import Book

Origin = Literal["author", "extractor", "instructor"]
Phrases = list[tuple[str, float]]  # as the text spells them, each with a weight up to 1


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
    origin: Origin = "extractor"


@dataclass(frozen=True, slots=True)
class Mention:
    """A concept at `text[start:end]` of a passage."""

    concept: str
    section: str
    passage: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Suggestion:
    phrase: str
    concept: str  # its key, if it is a concept now; else empty
    section: str
    reason: str  # in plain words


@dataclass(frozen=True, slots=True)
class Suggestions:
    """Where an instructor's time is best spent. Each list has its most telling items first."""

    missing: tuple[Suggestion, ...] = ()  # no concepts, though particular to a section
    doubtful: tuple[Suggestion, ...] = ()  # concepts that say little about any one section
    rare: tuple[Suggestion, ...] = ()  # concepts that the book hardly uses
    new: tuple[Suggestion, ...] = ()  # concepts found by learning from people's marks
    next_section: str = ""  # the one to review next; empty when all are reviewed
    settled: bool = False  # the last reviews changed so little that more would hardly help


@dataclass(slots=True)
class Annotation:
    """A book's concepts. The inner dicts map a concept's key to a weight up to 1, best first."""

    concepts: dict[str, Concept] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)
    sections: dict[str, dict[str, float]] = field(default_factory=dict)  # taught or used there
    questions: dict[str, dict[str, float]] = field(default_factory=dict)  # what a question needs
    options: dict[str, list[list[str]]] = field(default_factory=dict)  # what each option names
    prerequisites: dict[str, list[str]] = field(default_factory=dict)  # of sections; no cycles
    suggestions: Suggestions = field(default_factory=Suggestions)

    def taught(self, section: str) -> tuple[str, ...]:
        """The keys of the concepts that a section teaches, best first."""
        keys = self.sections.get(section, {})
        return tuple(key for key in keys if self.concepts[key].section == section)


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
    review  The concepts of `section` are right and complete as they stand. Give `concepts`, from
            `Annotation.taught`, and they stay so under any later correction or method.
    """

    action: Literal["add", "remove", "rename", "merge", "split", "link", "unlink", "review"]
    concept: str = ""
    phrase: str = ""
    into: str = ""
    section: str = ""
    question: str = ""
    concepts: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class ExpertConcept:
    """One row of an expert's list. Such a list takes the extractor's place."""

    name: str
    section: str = ""  # the key or title of a section that has it; empty leaves that to the text
    variants: tuple[str, ...] = ()
    definition: str = ""
