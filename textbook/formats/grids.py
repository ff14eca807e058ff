"""A file's cells, before it is known which row is the header. Use it through `tables`."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from textbook.errors import Refusal
from textbook.formats.sheets import restore_text

MAX_BYTES = 500 * 2**20
SEPARATORS = "\t,;|"

csv.field_size_limit(MAX_BYTES)

_DEFUSED = re.compile(rb"'(?<![^\t,;|\r\n\"]')'*\s*[=+\-@]")
_QUOTED_CELL = re.compile(rb'"(?<![^\t\r\n]")[^"]*+(?:""[^"]*+)*+("(?![^\t\r\n]))?')


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Iterable[list[str]]]
    top: Callable[[], Iterable[list[str]]]  # enough to find the header in; never raises


def read_grids(source: Path | bytes, name: str) -> Iterator[list[Grid]]:
    """For each sheet or text file in the source, the ways in which it might be read."""
    try:
        data = source.read_bytes() if isinstance(source, Path) else source
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        files = [(name, data)]
        if data.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(info.file_size for info in archive.infolist()) > MAX_BYTES:
                raise Refusal(f"{name} is over the limit of 500 MB.")
            if not {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
                files = [(member, archive.read(member)) for member in archive.namelist()]
        for name, data in files:
            if len(data) > MAX_BYTES:
                raise Refusal(f"{name} is over the limit of 500 MB.")
            if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
                yield from ([grid] for grid in _sheets(data, name))
            else:
                yield _readings(data, name)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, CalamineError) as error:
        raise Refusal(f"{name or 'The file'} cannot be read: {error}") from error


def _readings(data: bytes, name: str) -> list[Grid]:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    data = text.encode()  # a quarter of the memory that StringIO would take
    separators = SEPARATORS
    if declared := re.match(r'"?sep=(.)"?.*?(\r\n?|\n)', text[:200], re.IGNORECASE):
        separators, data = declared[1], data[declared.end() :]
    return [
        Grid(name, partial(_split, data, each, True), partial(_split, data[: 2**18], each, False))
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
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    titles = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    for title in titles:
        cells = workbook.get_sheet_by_name(title).to_python(skip_empty_area=False)
        rows = partial(_as_text, cells)
        yield Grid(f"{name} sheet “{title}”".strip() if len(titles) > 1 else name, rows, rows)


def _as_text(rows: list[list]) -> Iterator[list[str]]:
    # Spreadsheets keep 15 digits; the rest is the noise of binary fractions.
    return ([f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in rows)
