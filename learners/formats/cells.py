"""The cells that every kind of log has."""

from sys import intern
from unicodedata import normalize

from learners.formats.order import UNNUMBERED
from textbook.formats.tables import Table

_SCORES = {
    **dict.fromkeys(["1", "true", "yes", "y", "correct", "right"], 1.0),
    **dict.fromkeys(["0", "false", "no", "n", "incorrect", "wrong"], 0.0),
}


def clean(name: str) -> str:
    """Names that look the same are the same, and are held once however many rows have them."""
    return intern(name if name.isascii() else normalize("NFC", name).replace("\xa0", " "))


def read_name(table: Table, row: int, column: int, cells: list[str]) -> str:
    if not cells[column]:
        table.refuse(row, column, "it is empty.")
    if "\0" in cells[column]:
        table.refuse(row, column, "it has NUL bytes, so the file is damaged. Export it again.")
    return clean(cells[column])


def read_score(table: Table, row: int, column: int, cells: list[str]) -> float:
    cell = read_name(table, row, column, cells)
    if (score := _SCORES.get(cell.casefold())) is not None:
        return score
    if not 0 <= (score := table.number(row, column, cell)) <= 1:
        table.refuse(row, column, f"“{cell[:40]}” is not a score from 0 to 1.")
    return score


def read_attempt(table: Table, row: int, column: int | None, cells: list[str]) -> int:
    if column is None or cells[column] in ("", "."):
        return UNNUMBERED
    attempt = table.number(row, column, cells[column])
    if attempt < 1 or not attempt.is_integer():
        table.refuse(row, column, f"“{cells[column][:40]}” is not an attempt: 1, 2, 3 and so on.")
    return int(attempt)


def split_concepts(cell: str) -> tuple[str, ...]:
    """Several concepts share a cell, joined by `~~`."""
    names = (name.strip() for name in clean(cell).split("~~"))
    return tuple(dict.fromkeys(name for name in names if name not in ("", ".")))
