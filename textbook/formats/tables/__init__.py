"""The one reader of tables: text with any usual separator, or a workbook, packed or not.

table = read_table(path, {"student", "correct"})
correct = table.column("correct")
for row, cells in table:
    score = table.number(row, correct, cells[correct])
"""

import csv
import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NoReturn

from textbook.errors import Refusal
from textbook.formats.data import Skipped
from textbook.formats.limits import TABLE_BYTES
from textbook.formats.numbers import number
from textbook.formats.tables.grids import Grid, list_grids
from textbook.formats.tables.unpacking import ILLEGIBLE, unpack

MAX_TITLE_ROWS = 50
HEADERLESS = "It has no header row with the columns that are needed."

Wanted = Callable[[list[str]], bool] | Set[str]


class NoHeader(Refusal):
    """No row near the top of the file has the wanted column names."""

    legible = True  # whether any of it is text or a spreadsheet


def fold(name: str) -> str:
    """A column's name without letter case or spacing: `Anon Student_ID` is `anonstudentid`."""
    return re.sub(r"[\s_\-\ufeff]+", "", name).casefold()


@dataclass(frozen=True)
class Table:
    """A header and the rows under it, which are read afresh by each loop and never all held."""

    name: str
    header: list[str]  # as written; names may repeat
    header_row: int
    grid: Grid

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's number, as a spreadsheet shows it, and one stripped cell for each column."""
        row, width = self.header_row, len(self.header)
        try:
            for row, raw in islice(enumerate(self.grid.rows(), 1), self.header_row, None):
                cells = list(map(str.strip, raw))
                if len(cells) != width:
                    cells = self._fit(row, cells)
                if any(cells) and cells != self.header:
                    yield row, cells
        except csv.Error:
            self.refuse(
                row + 1, None, "a cell opens with a quotation mark but does not end in one."
            )

    def _fit(self, row: int, cells: list[str]) -> list[str]:
        width = len(self.header)
        if any(cells[width:]):
            why = "it has more cells than the header. Quote any cell that holds the separator."
            self.refuse(row, None, why)
        return cells[:width] + [""] * (width - len(cells))

    def columns(self, *names: str) -> list[int]:
        """The position of every column with one of these names, the first name's first."""
        folded = [fold(name) for name in self.header]
        wanted = dict.fromkeys(map(fold, names))
        return [i for name in wanted for i, found in enumerate(folded) if found == name]

    def column(self, *names: str) -> int | None:
        return next(iter(self.columns(*names)), None)

    def select(self, *names: str) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and its cells in these columns. An absent column reads as empty."""
        columns = [self.column(name) for name in names]
        for row, cells in self:
            yield row, ["" if column is None else cells[column] for column in columns]

    def place(self, row: int, column: int | str | None = None) -> str:
        name = self.header[column] if isinstance(column, int) else column
        return ", ".join(filter(None, [self.name, f"row {row}", name and f"column “{name}”"]))

    def refuse(self, row: int, column: int | str | None, why: str) -> NoReturn:
        raise Refusal(f"{self.place(row, column)}: {why}")

    def number(self, row: int, column: int | str | None, cell: str) -> float:
        try:
            return number(cell)
        except Refusal as refusal:
            self.refuse(row, column, str(refusal))


def read_table(
    source: Path | bytes, wanted: Wanted, name: str = "", limit: int = TABLE_BYTES
) -> Table:
    """The file's one table. Its header is the first row that has every `wanted` name.

    Where `wanted` is a function, it is given each row's cells after `fold`. The file may unpack to
    `limit` bytes.
    """
    (first, *others), _ = read_tables(source, wanted, name, limit)
    if others:
        raise Refusal(f"There are several tables ({first.name}; {others[0].name}). Give just one.")
    return first


def read_tables(
    source: Path | bytes, wanted: Wanted, name: str = "", limit: int = TABLE_BYTES
) -> tuple[list[Table], list[Skipped]]:
    """Every sheet of a workbook, or file of a zip, with such a header; and those without."""
    name = name or _name_of(source)
    is_header = wanted if callable(wanted) else set(map(fold, wanted)).issubset
    tables, skipped = [], []
    for part in unpack(source, name, limit):
        if isinstance(part, Skipped):
            skipped.append(part)
            continue
        grids = list_grids(*part)
        if found := [table for grid in grids if (table := _find_header(grid, is_header))]:
            tables.append(max(found, key=lambda table: len(table.header)))
        elif part[1]:
            top = islice(grids[0].top(), MAX_TITLE_ROWS + 1)
            damaged = any("\0" in cell for row in top for cell in row)
            skipped.append(Skipped(part[0], ILLEGIBLE if damaged else HEADERLESS))
    if not tables:
        names = "that are needed" if callable(wanted) else ", ".join(sorted(wanted))
        refusal = NoHeader(f"{name or 'The file'} has no header row with the columns {names}.")
        refusal.legible = {item.why for item in skipped} != {ILLEGIBLE}
        raise refusal
    return tables, skipped


def read_lines(source: Path | bytes, limit: int) -> tuple[list[str], list[Skipped]]:
    """A list with no header. A sheet's cells are parted by tabs, as when they are copied."""
    lines: list[str] = []
    skipped = []
    for part in unpack(source, _name_of(source), limit):
        if isinstance(part, Skipped):
            skipped.append(part)
        elif isinstance(content := part[1], bytes):
            lines += content.decode().split("\n")
        else:
            lines += map("\t".join, content)
    return lines, skipped


def _name_of(source: Path | bytes) -> str:
    return source.name if isinstance(source, Path) else ""


def _find_header(grid: Grid, is_header: Callable[[list[str]], bool]) -> Table | None:
    for row, cells in enumerate(islice(grid.top(), MAX_TITLE_ROWS + 1), 1):
        if is_header([fold(cell[:200]) for cell in cells]):
            return Table(grid.name, [cell.strip() for cell in cells], row, grid)
    return None
