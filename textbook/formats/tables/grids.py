"""A file's cells, before it is known which row is the header."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from textbook.formats.limits import MB, TABLE_BYTES
from textbook.formats.tables.workbooks import Rows
from textbook.formats.tables.writing import restore_text

SEPARATORS = "\t,;|"

csv.field_size_limit(TABLE_BYTES)

_DEFUSED = re.compile(rb"'(?<![^\t,;|\n\"]')'*+\s*+[=+\-@]")
_QUOTED_CELL = re.compile(rb'"(?<![^\t\n]")[^"]*+(?:""[^"]*+)*+("(?![^\t\n]))?')


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Iterable[list[str]]]
    top: Callable[[], Iterable[list[str]]]  # enough to find the header in; never raises


def list_grids(name: str, data: bytes | Rows) -> list[Grid]:
    """The ways in which a sheet or a text might be read."""
    if isinstance(data, list):
        return [Grid(name, data.__iter__, data.__iter__)]
    separators = SEPARATORS
    if declared := re.match(rb'"?sep=([\t,;|:^~ ])"?.*\n', data[:200], re.IGNORECASE):
        separators, data = declared[1].decode(), data[declared.end() :]
    return [
        Grid(name, partial(_split, data, each, True), partial(_split, data[: MB // 4], each, False))
        for each in separators
    ]


def _split(data: bytes, separator: str, strict: bool) -> Iterator[list[str]]:
    # Programs that write tabs often quote nothing, so a cell may merely start with a quotation.
    unquoted = separator == "\t" and not all(cell[1] for cell in _QUOTED_CELL.finditer(data))
    rows = csv.reader(
        io.TextIOWrapper(io.BytesIO(data), "utf-8", "ignore"),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=strict,
    )
    return (list(map(restore_text, row)) for row in rows) if _DEFUSED.search(data) else rows
