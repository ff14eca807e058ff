"""What every evaluation gives: tables that print as text or JSON, or make a report."""

import json
from dataclasses import dataclass, field
from math import isfinite
from textwrap import fill

Cell = str | int | float | None  # None is printed as n/a


@dataclass(slots=True)
class Table:
    """Rows of cells under named columns. The first column names each row."""

    title: str
    columns: list[str]
    rows: list[list[Cell]] = field(default_factory=list)
    note: str = ""  # what the figures mean and rest on
    plot: str = ""  # a column that the report draws as bars, with any columns "low" and "high"
    detail: bool = False  # too long for a terminal: for the report and JSON only

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, map(_defined, row), strict=True)) for row in self.rows]

    def holds_text(self, column: int) -> bool:
        return any(isinstance(row[column], str) for row in self.rows)

    def as_text(self) -> str:
        lines = [self.columns, *([show(cell) for cell in row] for row in self.rows)]
        padded = []
        for index, column in enumerate(zip(*lines, strict=True)):
            pad = str.ljust if self.holds_text(index) else str.rjust
            padded.append([pad(cell, max(map(len, column))) for cell in column])
        body = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
        notes = [fill(note, 100, break_on_hyphens=False) for note in self.note.splitlines()]
        return "\n".join(filter(None, [self.title, *body, *notes]))


@dataclass(slots=True)
class Results:
    title: str
    tables: list[Table] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # more text files for the report, by name

    def as_text(self) -> str:
        return "\n\n".join(table.as_text() for table in self.tables if not table.detail)

    def as_json(self) -> str:
        tables = [{"title": t.title, "note": t.note, "rows": t.records()} for t in self.tables]
        return json.dumps({"title": self.title, "tables": tables}, ensure_ascii=False, indent=1)


def show(cell: Cell) -> str:
    cell = _defined(cell)
    if cell is None:
        return "n/a"
    if isinstance(cell, str):
        return cell
    return f"{cell:.3f}" if isinstance(cell, float) else f"{cell:,}"


def _defined(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not isfinite(cell) else cell
