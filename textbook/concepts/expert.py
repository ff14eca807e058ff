"""An expert's list of concepts, from a table."""

from pathlib import Path

from textbook.concepts.data import ExpertConcept
from textbook.errors import Refusal
from textbook.formats.limits import LIST_BYTES
from textbook.formats.tables import read_table

_NAME = ("concept", "concepts", "term", "terms", "keyphrase", "phrase")
_SECTION = ("section", "item_id")


def read_expert_list(source: bytes | Path) -> list[ExpertConcept]:
    """Columns: `concept`, with any variants after a `|`; if wanted, `section` and `definition`."""
    table = read_table(source, lambda names: not set(_NAME).isdisjoint(names), limit=LIST_BYTES)
    columns = (table.column(*_NAME), table.column(*_SECTION), table.column("definition"))
    concepts = []
    for row, cells in table:
        spellings, section, definition = ("" if c is None else cells[c] for c in columns)
        names = [name.strip() for name in spellings.split("|") if name.strip()]
        if not names:
            table.refuse(row, columns[0], "it is empty.")
        concepts.append(ExpertConcept(names[0], section, tuple(names[1:]), definition))
    if not concepts:
        raise Refusal(f"{table.name or 'The file'} lists no concepts.")
    return concepts
