"""The one writer of tables for people to open in a spreadsheet: no text becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain

Cell = str | int | float | None

# Text that a spreadsheet would run, perhaps behind apostrophes of its own.
_FORMULA = re.compile(r"'*\s*(?![+-]?[\d.]+(?:e[+-]?\d+)?\Z)[=+\-@]")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    """Text that looks like a formula gets a leading apostrophe, which `read_table` takes off."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator)
    writer.writerows(map(_defuse, row) for row in chain([header], rows))
    return output.getvalue()


def _defuse(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def restore_text(cell: str) -> str:
    """A cell of `write_csv` as it was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(chain([header], rows)):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | float) and math.isfinite(cell):
                    sheet.write_number(row, column, cell)
                elif cell:
                    sheet.write_string(row, column, str(cell))
        sheet.autofit(400)
    return output.getvalue()
