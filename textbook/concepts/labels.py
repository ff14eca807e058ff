"""A book whose sections list their concepts, for training and for scoring."""

from dataclasses import dataclass

from textbook.concepts.keys import concept_key
from textbook.concepts.terms import spellings
from textbook.formats.data import Book
from textbook.language import language


@dataclass(frozen=True, slots=True)
class LabelledBook:
    name: str
    book: Book
    concepts: dict[str, list[tuple[str, ...]]]  # by section, each with its variants; none is empty

    def keys(self) -> dict[str, list[str]]:
        """Each section's concepts by their keys, variants and all."""
        tongue = language(self.book.language)
        return {
            section: [
                concept_key(spellings(name, tongue)[0], tongue)
                for names in concepts
                for name in names
            ]
            for section, concepts in self.concepts.items()
        }
