"""What every reader gives, whatever the file's format, and what every algorithm takes.

Each `html` field is sanitised. In it, `href="section:KEY#ANCHOR"` links into the book and
`src="media:NAME"` names an entry of `media`; the site turns both into addresses.
"""

from dataclasses import dataclass, field
from typing import Literal

Matter = Literal["front", "body", "back"]
PassageKind = Literal[
    "paragraph", "heading", "list", "figure", "table", "note", "quote", "code", "formula"
]
QuestionKind = Literal[
    "choice", "multiple", "truefalse", "short", "numeric", "matching", "ordering", "open"
]


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something in a file that was left out, with its place and the reason."""

    where: str
    why: str


@dataclass(frozen=True, slots=True)
class Passage:
    """One block of a section: the smallest thing that a recommendation points to."""

    key: str  # unique in its section
    kind: PassageKind
    html: str
    text: str
    page: int | None = None  # in the original PDF, from 1


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase that the author marked as a key term, in a glossary or in bold."""

    name: str
    definition: str = ""  # plain text


@dataclass(slots=True)
class Section:
    key: str  # a slug, unique in its book, and the same when the file is read again
    title: str
    passages: list[Passage] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)

    @property
    def words(self) -> int:
        return sum(len(passage.text.split()) for passage in self.passages)


@dataclass(slots=True)
class Chapter:
    title: str
    matter: Matter = "body"
    sections: list[Section] = field(default_factory=list)
    opens_unnumbered: bool = False  # its first section is an introduction that comes before N.1


@dataclass(frozen=True, slots=True)
class Option:
    """One line of a question's key. What it means depends on the question's kind.

    choice, truefalse  Something to pick; `weight` is the score for picking it. A true/false
                       question has two, with the text "True" and "False".
    multiple           The same; the right weights add up to 1, and the score is the sum of those
                       picked. A wrong option of weight 0 cancels a right one.
    short              An accepted answer for blank number `blank`. With `wildcard`, as in Moodle's
                       formats, `*` stands for any text. With `once`, it counts in one blank only.
    numeric            An accepted range, from `low` to `high`; `text` is the value to show.
    matching           `text` goes with `partner`. With no `text`, the partner is a spare.
    ordering           One item; the options stand in the right order.
    """

    text: str
    html: str = ""  # empty where `text` says it all
    weight: float = 0.0
    feedback: str = ""  # HTML
    blank: int = 0
    wildcard: bool = False
    once: bool = False
    low: float | None = None
    high: float | None = None
    partner: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    key: str  # unique in its book or bank, and the same when the file is read again
    kind: QuestionKind
    html: str  # the stem; a blank in it is a run of underscores
    text: str
    options: tuple[Option, ...] = ()
    explanation: str = ""  # HTML; for an open question, the model answer
    section: str | None = None  # the key of the section that it tests, where known

    @property
    def graded(self) -> bool:
        return self.kind != "open"

    @property
    def right_answers(self) -> list[str]:
        if self.kind in ("matching", "ordering"):
            return [f"{o.text} {o.partner}".strip() for o in self.options if o.text]
        return [option.text for option in self.options if option.weight > 0]

    @property
    def distractors(self) -> list[str]:
        if self.kind not in ("choice", "multiple"):
            return []
        return [option.text for option in self.options if option.weight <= 0]


@dataclass(slots=True)
class Book:
    slug: str
    title: str
    chapters: list[Chapter] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    language: str = "en"  # a BCP 47 tag
    licence: str = ""
    licence_url: str = ""
    credit: str = ""
    media: dict[str, bytes] = field(default_factory=dict)  # each name is a digest and a suffix
    original: str = ""  # the name in `media` of the PDF that the passages' pages refer to
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def sections(self) -> list[Section]:
        return [section for chapter in self.chapters for section in chapter.sections]

    @property
    def body(self) -> list[Section]:
        """The sections that teach: only these get concepts and are recommended."""
        return [s for c in self.chapters if c.matter == "body" for s in c.sections]


@dataclass(slots=True)
class Bank:
    """Questions that came without a book."""

    questions: list[Question] = field(default_factory=list)
    media: dict[str, bytes] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    # What a question cannot hold, such as "points", with the places of those that had it.
    imported_without: dict[str, list[str]] = field(default_factory=dict)
