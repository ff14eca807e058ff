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

from textbook.errors import Refusal
from textbook.formats.limits import MB, TABLE_BYTES
from textbook.formats.sheets import restore_text
from textbook.formats.source import Source, decode
from textbook.formats.workbooks import check_extent, is_workbook, read_sheets

SEPARATORS = "\t,;|"

csv.field_size_limit(TABLE_BYTES)

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_DEFUSED = re.compile(rb"'(?<![^\t,;|\n\"]')'*+\s*+[=+\-@]")
_QUOTED_CELL = re.compile(rb'"(?<![^\t\n]")[^"]*+(?:""[^"]*+)*+("(?![^\t\n]))?')


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Callable[[], Iterable[list[str]]]
    top: Callable[[], Iterable[list[str]]]  # enough to find the header in; never raises


@dataclass
class _Allowance:
    """The unpacked bytes of one upload, counted over all the files in it."""

    name: str
    limit: int
    used: int = 0

    def check(self, size: int) -> None:
        if self.used + size > self.limit:
            name = self.name or "The table"
            raise Refusal(f"{name} is larger than the limit of {self.limit // MB} MB.")


def read_grids(source: Path | bytes, name: str, limit: int = TABLE_BYTES) -> Iterator[list[Grid]]:
    """For each sheet or text file in the source, the ways in which it might be read."""
    for part, data in _unpacked(source, name, _Allowance(name, limit)):
        if data.startswith((_ZIP, _OLD_EXCEL)):
            for sheet, rows in read_sheets(data, part, limit):
                yield [Grid(sheet, rows.__iter__, rows.__iter__)]
        elif is_text(data):
            yield _readings(data, part)


def read_lines(source: Path | bytes, limit: int) -> list[str]:
    """A list with no header, as lines. A workbook's cells are parted by tabs, as when copied."""
    lines: list[str] = []
    whole = source.name if isinstance(source, Path) else ""
    for name, data in _unpacked(source, whole, _Allowance(whole, limit)):
        if data.startswith((_ZIP, _OLD_EXCEL)):
            lines += ("\t".join(row) for _, rows in read_sheets(data, name, limit) for row in rows)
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


def _unpacked(
    source: Path | bytes, name: str, allowance: _Allowance, outermost: bool = True
) -> Iterator[tuple[str, bytes]]:
    """Each workbook or text file, with its name."""
    try:
        if isinstance(source, Path):
            allowance.check(source.stat().st_size)
        data = source.read_bytes() if isinstance(source, Path) else source
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(allowance.limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise Refusal(f"{name or 'The file'} cannot be read: {cause.lower()}.") from error
    allowance.check(len(data))
    if not data.startswith(_ZIP):
        allowance.used += len(data)
        yield name, data
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name[-60:] or "The file")
        path.write_bytes(data)
        with Source(path) as files:
            allowance.check(size := sum(map(files.size, files.names)))
            if is_workbook(files.names):
                check_extent(files, name, allowance.limit)
                allowance.used += size
                yield name, data
            elif outermost and "[Content_Types].xml" not in files:
                for member in files.names:
                    yield from _unpacked(files.read(member), member, allowance, outermost=False)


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
