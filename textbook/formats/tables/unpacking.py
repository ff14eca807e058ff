"""The text files and sheets of an upload, which may be gzipped, zipped or a workbook."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from textbook.errors import Refusal
from textbook.formats.data import Skipped
from textbook.formats.limits import MB
from textbook.formats.parsing import decode, is_text
from textbook.formats.source import Source
from textbook.formats.tables.workbooks import Rows, check_extent, is_workbook, read_sheets

ILLEGIBLE = "It is neither plain text nor a spreadsheet."

_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"

Part = tuple[str, bytes | Rows]  # a name, with text as UTF-8 or with a sheet's cells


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


def unpack(source: Path | bytes, name: str, limit: int) -> Iterator[Part | Skipped]:
    return _parts(source, name, _Allowance(name, limit), outermost=True)


def _parts(
    source: Path | bytes, name: str, allowance: _Allowance, outermost: bool
) -> Iterator[Part | Skipped]:
    data = _load(source, name, allowance)
    if data.startswith(_ZIP):
        yield from _zipped_parts(data, name, allowance, outermost)
        return
    allowance.used += len(data)
    if data.startswith(_OLD_EXCEL):
        yield from read_sheets(data, name, allowance.limit)
    elif is_text(data):
        data = decode(data).encode(errors="replace")  # a quarter of what a StringIO would take
        yield name, data
    else:
        yield Skipped(name, ILLEGIBLE)


def _load(source: Path | bytes, name: str, allowance: _Allowance) -> bytes:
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
    return data


def _zipped_parts(
    data: bytes, name: str, allowance: _Allowance, outermost: bool
) -> Iterator[Part | Skipped]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name[-60:] or "The file")
        path.write_bytes(data)
        with Source(path) as files:
            allowance.check(size := sum(map(files.size, files.names)))
            if is_workbook(files.names):
                check_extent(files, name, allowance.limit)
                allowance.used += size
                yield from read_sheets(data, name, allowance.limit)
            elif outermost and "[Content_Types].xml" not in files:
                for member in files.names:
                    yield from _parts(files.read(member), member, allowance, outermost=False)
            else:
                yield Skipped(name, ILLEGIBLE)
