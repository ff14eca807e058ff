"""An upload (a file, a folder or a zip) as a set of named files that nothing can reach out of."""

import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import IO, Self

from lxml import etree

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.addresses import join
from textbook.formats.listing import Files, list_folder, list_zip
from textbook.formats.parsing import decode, parse_xml

UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Source:
    """Use as `with Source(path) as source`. Names are relative, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._zip: zipfile.ZipFile | None = None
        self._bytes_read = self._text_read = 0
        try:
            self._files = self._list()
        except UNREADABLE as error:
            self.close()
            raise Refusal(f"{path.name} cannot be read: {_cause(error)}.") from error
        except Refusal:
            self.close()
            raise
        self.names = sorted(self._files)
        self._by_folded_name = {name.casefold(): name for name in self.names}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def close(self) -> None:
        if self._zip:
            self._zip.close()

    @property
    def single(self) -> str | None:
        """The name of the only file, if there is just one."""
        return self.names[0] if len(self.names) == 1 else None

    def ending(self, *suffixes: str) -> list[str]:
        return [name for name in self.names if name.lower().endswith(suffixes)]

    def named(self, filename: str) -> list[str]:
        """The files of that name in any folder, the shallowest first."""
        found = [n for n in self.names if posixpath.basename(n).lower() == filename.lower()]
        return sorted(found, key=lambda name: name.count("/"))

    def resolve(self, base: str, href: str) -> str | None:
        """The file that `href` means when written in the file `base`, if the upload has it."""
        for name in (join(base, href), posixpath.join(posixpath.dirname(base), href)):
            if found := name if name in self else self._by_folded_name.get(name.casefold()):
                return found
        return None

    def head(self, name: str, size: int = 4096) -> bytes:
        """A file's first bytes, to tell its format by."""
        try:
            with self._open(name) as file:
                return file.read(size)
        except UNREADABLE as error:
            raise Refusal(f"{name} cannot be read: {_cause(error)}.") from error

    def read(self, name: str, limit: int | None = None) -> bytes:
        limit = limit or limits.UPLOAD_BYTES
        size = self.size(name)
        _check(size, limit, f"{name} is larger than")
        self._bytes_read += size
        _check(self._bytes_read, limits.UNPACKED_BYTES, f"{self.path.name} holds more than")
        return self.head(name, size)

    def size(self, name: str) -> int:
        entry = self._entry(name)
        return entry.stat().st_size if isinstance(entry, Path) else entry.file_size

    def text(self, name: str) -> str:
        return decode(self._read_markup(name))

    def xml(self, name: str) -> etree._Element:
        return parse_xml(self._read_markup(name), name)

    def picture(self, base: str, href: str) -> bytes | None:
        """Like `resolve` and `read`, but a lone file may also use what lies in its folder.

        The caller keeps the bytes only if they are a picture.
        """
        if name := self.resolve(base, href):
            return self.read(name, limits.PICTURE_BYTES)
        if self._zip or self.path.is_dir():
            return None
        try:
            folder = self.path.parent.resolve()
            beside = (folder / join(base, href)).resolve()
            if not (beside.is_relative_to(folder) and beside.is_file()):
                return None
            _check(beside.stat().st_size, limits.PICTURE_BYTES, f"{href} is larger than")
            return beside.read_bytes()
        except (OSError, ValueError, RuntimeError):
            return None

    def _read_markup(self, name: str) -> bytes:
        data = self.read(name, limits.TEXT_FILE_BYTES)
        self._text_read += len(data)
        _check(self._text_read, limits.TEXT_BYTES, f"The text of {self.path.name} is longer than")
        return data

    def _entry(self, name: str) -> Path | zipfile.ZipInfo:
        if name not in self:
            raise Refusal(f"{self.path.name} lacks the file {name}.")
        return self._files[name]

    def _open(self, name: str) -> IO[bytes]:
        entry = self._entry(name)
        if isinstance(entry, Path):
            return entry.open("rb")
        if entry.flag_bits & 1:
            raise Refusal(f"{self.path.name} is locked with a password. Zip it again without one.")
        assert self._zip
        return self._zip.open(entry)

    def _list(self) -> Files:
        if self.path.is_dir():
            return list_folder(self.path)
        if not self.path.is_file():
            raise Refusal(f"There is no file or folder at {self.path}.")
        _check(self.path.stat().st_size, limits.UPLOAD_BYTES, f"{self.path.name} is larger than")
        with self.path.open("rb") as file:
            if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
                return {self.path.name: self.path}
        self._zip = zipfile.ZipFile(self.path)
        size = sum(entry.file_size for entry in self._zip.infolist())
        _check(size, limits.UNPACKED_BYTES, f"{self.path.name} unpacks to more than")
        return list_zip(self._zip, self.path.name)


def _check(size: int, limit: int, complaint: str) -> None:
    if size > limit:
        raise Refusal(f"{complaint} the limit of {limit / limits.MB:,.0f} MB.")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "the zip is damaged, cut short or packed in an unusual way"
