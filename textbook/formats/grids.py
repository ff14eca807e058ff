"""A file's cells, before it is known which row is the header. Most callers want `tables`."""

import codecs
import csv
import gzip
import io
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from textbook.errors import Refusal
from textbook.formats.limits import MB
from textbook.formats.sheets import restore_text
from textbook.formats.source import Source, decode

MAX_BYTES = 500 * MB  # once unpacked
MAX_CELLS = 20_000_000  # of one sheet, from A1 to its last row and column
SEPARATORS = "\t,;|"

csv.field_size_limit(MAX_BYTES)

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_DEFUSED = re.compile(rb"'(?<![^\t,;|\n\"]')'*+\s*+[=+\-@]")
_QUOTED_CELL = re.compile(rb'"(?<![^\t\n]")[^"]*+(?:""[^"]*+)*+("(?![^\t\n]))?')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Iterable[list[str]]]
    top: Callable[[], Iterable[list[str]]]  # enough to find the header in; never raises


def read_grids(source: Path | bytes, name: str) -> Iterator[list[Grid]]:
    """For each sheet or text file in the source, the ways in which it might be read."""
    for part, data in _unpacked(source, name):
        if data.startswith((_ZIP, _OLD_EXCEL)):
            yield from ([grid] for grid in _sheets(data, part))
        elif is_text(data):
            yield _readings(data, part)


def read_lines(source: Path | bytes) -> list[str]:
    """A list with no header, as lines. A workbook's cells are parted by tabs, as when copied."""
    lines: list[str] = []
    for name, data in _unpacked(source, source.name if isinstance(source, Path) else ""):
        if data.startswith((_ZIP, _OLD_EXCEL)):
            lines += ("\t".join(row) for grid in _sheets(data, name) for row in grid.rows())
        elif not is_text(data):
            raise Refusal(f"{name or 'The file'} is neither plain text nor a spreadsheet.")
        else:
            lines += decode(data).split("\n")
    return lines


def is_text(data: bytes) -> bool:
    """Whether a file that starts so is plain text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    controls = len(re.findall(rb"[\0-\x08]", data[:1024]))
    return controls < 3 and not data.startswith((b"%PDF", b"{\\rtf", b"<?xml"))


def is_workbook(names: list[str]) -> bool:
    """Whether a zip of these files is a spreadsheet."""
    return any(n.startswith("xl/workbook.") for n in names) or {"content.xml", "mimetype"} <= {
        *names
    }


def _unpacked(
    source: Path | bytes, name: str, outermost: bool = True
) -> Iterator[tuple[str, bytes]]:
    """Each workbook or text file, with its name."""
    try:
        if isinstance(source, Path):
            _check_size(source.stat().st_size, name)
        data = source.read_bytes() if isinstance(source, Path) else source
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise Refusal(f"{name or 'The file'} cannot be read: {cause.lower()}.") from error
    _check_size(len(data), name)
    if not data.startswith(_ZIP):
        yield name, data
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name[-60:] or "The file")
        path.write_bytes(data)
        with Source(path) as files:
            _check_size(sum(map(files.size, files.names)), name)
            if is_workbook(files.names):
                _check_extent(files, name)
                yield name, data
            elif outermost and "[Content_Types].xml" not in files:
                for member in files.names:
                    yield from _unpacked(files.read(member), member, outermost=False)


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{name or 'The table'} is larger than the limit of {MAX_BYTES // MB} MB.")


def _check_extent(workbook: Source, name: str) -> None:
    """One stray cell in a far corner makes the parser allocate the whole rectangle."""
    for sheet in (n for n in workbook.ending(".xml") if n.startswith("xl/")):
        columns, height = set(), 0
        for cell in _FILLED_CELL.finditer(workbook.read(sheet)):
            columns.add(cell[1])
            height = max(height, int(cell[2]))
        widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(n))) for n in columns)
        _check_cells(height, max(widths, default=0), name)


def _check_cells(height: int, width: int, name: str) -> None:
    if height * width > MAX_CELLS:
        raise Refusal(
            f"{name or 'The sheet'} spans {height:,} rows and {width:,} columns, over the limit of "
            f"{MAX_CELLS:,} cells. Delete any stray cells, or save it as CSV."
        )


def _readings(data: bytes, name: str) -> list[Grid]:
    data = decode(data).encode(errors="replace")  # a quarter of what a StringIO would take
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


def _sheets(data: bytes, name: str) -> Iterator[Grid]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for title in titles:
            sheet = workbook.get_sheet_by_name(title)
            _check_cells(sheet.total_height, sheet.total_width, name)
            rows = partial(_as_text, sheet.to_python(skip_empty_area=False))
            yield Grid(f"{name} sheet “{title}”".strip() if len(titles) > 1 else name, rows, rows)
    except CalamineError as error:
        raise Refusal(f"{name or 'The file'} cannot be read as a spreadsheet: {error}") from error


def _as_text(rows: list[list]) -> Iterator[list[str]]:
    # Spreadsheets keep 15 digits; the rest is the noise of binary fractions.
    return ([f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in rows)
