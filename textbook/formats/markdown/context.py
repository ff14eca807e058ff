"""What the pages of a book share while they are read."""

from collections import Counter
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from textbook.formats.data import Question, Skipped
from textbook.formats.source import Source

Dialect = Literal["plain", "mdbook", "quarto", "myst"]


@dataclass(slots=True)
class Context:
    source: Source
    dialect: Dialect
    citations: dict[str, tuple[str, str]]  # each key's authors and year
    file: str = ""  # the page being read
    line: int = 0
    depth: int = 0  # of directives within directives
    labels: dict[str, str] = field(default_factory=dict)  # what a reference to an id reads as
    counts: Counter[str] = field(default_factory=Counter)
    questions: dict[str, Question] = field(default_factory=dict)  # by their markers
    skipped: list[Skipped] = field(default_factory=list)

    def skip(self, why: str) -> None:
        self.skipped.append(Skipped(f"{self.file}, line {self.line}", why))

    def number(self, name: str, kind: str = "Figure") -> str:
        """The label for a caption. Only what has a name, and so can be referred to, has one."""
        if not name:
            return ""
        self.counts[kind] += 1
        self.labels[name] = f"{kind} {self.counts[kind]}"
        return f'<span class="label">{escape(self.labels[name])}</span> '

    def mark(self, question: Question) -> str:
        """A block that holds the question's place in the page's HTML."""
        marker = f'<hr data-question="{len(self.questions)}">'
        self.questions[marker] = question
        return marker
