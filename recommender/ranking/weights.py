"""The learned weights, and which of them may be scored on which book."""

import heapq
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

from textbook.formats.data import Book
from textbook.language import language

SHIPPED = Path(__file__).with_name("weights.json")

Weights = dict[str, dict[str, float]]  # by the question's form, or "foundations"; then by signal


@dataclass(frozen=True, slots=True)
class HeldOut:
    """A book that was trained on, and the weights learned from all the others."""

    book: str
    fingerprint: str
    weights: Weights


@dataclass(frozen=True, slots=True)
class Model:
    weights: Weights
    held_out: list[HeldOut]

    def seen(self, book: Book) -> list[HeldOut]:
        """The training books that this one shares text with, in whatever format or edition."""
        marks = set(_marks(book))
        return [h for h in self.held_out if len(marks.intersection(h.fingerprint.split())) >= 2]

    def weights_for(self, book: Book) -> Weights:
        """Weights that were not trained on the book, so that any score on it is an honest one."""
        seen = self.seen(book)
        return seen[0].weights if seen else self.weights

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"


@cache
def load_model(path: Path = SHIPPED) -> Model:
    stored = json.loads(path.read_text(encoding="utf-8"))
    return Model(stored["weights"], [HeldOut(**each) for each in stored["held_out"]])


def fingerprint(book: Book) -> str:
    """Checksums of a sample of sentences, enough to know the book by any of its chapters."""
    return " ".join(heapq.nsmallest(200, set(_marks(book))))


def _marks(book: Book) -> Iterator[str]:
    tongue = language(book.language)
    for section in book.body:
        for sentence in tongue.sentences(section.text):
            if len(sentence) > 100:
                yield f"{crc32(''.join(filter(str.isalpha, sentence)).encode()):08x}"
