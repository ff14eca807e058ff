"""The cells of an Excel or OpenDocument workbook, as text."""

import io
import re
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from textbook.errors import Refusal
from textbook.formats.data import Skipped
from textbook.formats.source import Source

MAX_CELLS = 20_000_000  # of one sheet, from A1 to its last row and column
CELL_BYTES = 16  # what a cell counts for against a smaller limit of size

Rows = list[list[str]]

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_OPEN_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb"-repeated=[\"'](\d{1,18})")


def is_workbook(names: list[str]) -> bool:
    """Whether a zip of these files is a spreadsheet."""
    is_open_document = "content.xml" in names and "mimetype" in names
    return is_open_document or any(name.startswith("xl/workbook.") for name in names)


def read_sheets(data: bytes, name: str, limit: int) -> Iterator[tuple[str, Rows] | Skipped]:
    """Each visible sheet's name and rows."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = {s.name: s.visible == SheetVisibleEnum.Visible for s in workbook.sheets_metadata}
        several = sum(visible.values()) > 1
        for title, shown in visible.items():
            where = f"{name} sheet “{title}”".strip()
            if not shown:
                yield Skipped(where, "The sheet is hidden.")
                continue
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            _check_cells(sheet.total_height, sheet.total_width, name, limit)
            rows = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            yield where if several else name, rows
    except CalamineError as error:
        raise Refusal(f"{name or 'The file'} cannot be read as a spreadsheet: {error}") from error


def _as_text(cell: object) -> str:
    # Spreadsheets keep 15 digits; the rest is the noise of binary fractions.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def check_extent(workbook: Source, name: str, limit: int) -> None:
    """One stray cell in a far corner would make the parser allocate the whole rectangle."""
    for part in workbook.ending(".xml"):
        if part == "content.xml":
            _check_cells(*_open_document_extent(workbook.read(part)), name, limit)
        elif part.startswith("xl/"):
            _check_cells(*_excel_extent(workbook.read(part)), name, limit)


def _excel_extent(xml: bytes) -> tuple[int, int]:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(n))) for n in columns)
    return height, max(widths, default=0)


def _open_document_extent(xml: bytes) -> tuple[int, int]:
    row = column = height = width = 0
    for tag in _OPEN_TAG.finditer(xml):
        times = int(repeated[1]) if (repeated := _REPEATED.search(tag[2])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2]:
                height, width = max(height, row), max(width, column)
    return height, width


def _check_cells(height: int, width: int, name: str, limit: int) -> None:
    most = min(MAX_CELLS, limit // CELL_BYTES)
    if height * width > most:
        raise Refusal(
            f"{name or 'The sheet'} spans {height:,} rows and {width:,} columns, over the limit of "
            f"{most:,} cells. Delete any stray cells, or save it as CSV."
        )
