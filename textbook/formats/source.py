"""An upload (a file, a folder or a zip) as a set of named files that nothing can reach out of."""

import os
import posixpath
import re
import stat
import zipfile
import zlib
from html import unescape
from html.entities import html5
from pathlib import Path
from typing import IO, Self
from urllib.parse import unquote

from bs4.dammit import EncodingDetector, UnicodeDammit
from lxml import etree

from textbook.errors import Refusal
from textbook.formats import limits

CLUTTER = {"__MACOSX", "Thumbs.db", "node_modules", "__pycache__"}
UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
# Files that declare these are in windows-1252, as browsers know, unless a byte-order mark says not.
MISDECLARED = ("iso-8859-1", "iso8859-1", "latin1", "latin-1", "utf-16", "unicode")


class Source:
    """Use as `with Source(path) as source`. Names are relative, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._zip: zipfile.ZipFile | None = None
        self._bytes_read = self._text_read = 0
        try:
            self._files = _unwrapped(self._list())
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

    def _list(self) -> dict[str, Path | zipfile.ZipInfo]:
        if self.path.is_dir():
            return self._list_folder()
        if not self.path.is_file():
            raise Refusal(f"There is no file or folder at {self.path}.")
        _check(self.path.stat().st_size, limits.UPLOAD_BYTES, f"{self.path.name} is larger than")
        with self.path.open("rb") as file:
            zipped = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
        return self._list_zip() if zipped else {self.path.name: self.path}

    def _list_folder(self) -> dict[str, Path | zipfile.ZipInfo]:
        files: dict[str, Path | zipfile.ZipInfo] = {}
        root = self.path.resolve()
        for folder, folders, filenames in os.walk(root):
            folders[:] = [name for name in folders if not _is_clutter(name)]
            for path in (Path(folder, name) for name in filenames if not _is_clutter(name)):
                if path.is_file() and (not path.is_symlink() or root in path.resolve().parents):
                    files[path.relative_to(root).as_posix()] = path
            self._check_listing(len(files), len(Path(folder).parts) - len(root.parts))
        return files

    def _list_zip(self) -> dict[str, Path | zipfile.ZipInfo]:
        self._zip = zipfile.ZipFile(self.path)
        entries = self._zip.infolist()
        unpacked = sum(entry.file_size for entry in entries)
        _check(unpacked, limits.UNPACKED_BYTES, f"{self.path.name} unpacks to more than")
        files: dict[str, Path | zipfile.ZipInfo] = {}
        for entry in entries:
            name = posixpath.normpath(_zipped_name(entry).replace("\\", "/")).lstrip("/")
            self._check_listing(len(entries), name.count("/"))
            if name.startswith("../"):
                raise Refusal(f"{self.path.name} holds a path that leads out of it: {name}.")
            plain = not (entry.is_dir() or stat.S_ISLNK(entry.external_attr >> 16))
            if plain and not any(map(_is_clutter, name.split("/"))):
                files[name] = entry
        return files

    def _check_listing(self, files: int, depth: int) -> None:
        if files > limits.FILES:
            raise Refusal(f"{self.path.name} holds more than the limit of {limits.FILES:,} files.")
        if depth > limits.NESTING:
            raise Refusal(f"{self.path.name} has folders nested more than {limits.NESTING} deep.")


def join(base: str, href: str) -> str:
    """The name that the address `href` has when written in the file `base`."""
    path = unquote(href.partition("#")[0].partition("?")[0]).replace("\\", "/").strip()
    if not path:
        return base
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")


def decode(data: bytes) -> str:
    """Text as any editor saves it, with Unix line ends. Valid UTF-8 outranks a declaration."""
    if not data:
        return ""
    declared = EncodingDetector.find_declared_encoding(data[:2048], is_html=True)
    encodings = ["utf-8", *([declared] if declared and declared not in MISDECLARED else [])]
    text = UnicodeDammit(data, user_encodings=[*encodings, "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_xml(data: bytes, name: str) -> etree._Element:
    """The root element, without comments. No entity expands another, and nothing is fetched."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Refusal(f"{name}, line {error.lineno}: the XML is broken ({cause}).") from error
    own = _own_entities(root)
    for entity in list(root.iter(etree.Entity)):
        written = entity.text or ""
        standard = html5.get(written[1:], written)  # a DTD's &nbsp; and the like
        entity.tail = own.get(written, standard) + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    check_nesting(root, name)
    return root


def _own_entities(root: etree._Element) -> dict[str, str]:
    """Those that the file itself declares as a short, plain text, such as `&product;`."""
    dtd = root.getroottree().docinfo.internalDTD
    declared = {f"&{e.name};": e.content for e in dtd.iterentities()} if dtd else {}  # type: ignore
    return {
        name: unescape(text)
        for name, text in declared.items()
        if text is not None and len(text) <= limits.ENTITY_CHARACTERS and "<" not in text
        if declared.keys().isdisjoint(re.findall(r"&[^&;]+;", text))
    }


def check_nesting(root: etree._Element, name: str) -> None:
    if deep := root.xpath("*/" * limits.NESTING + "*"):
        line = deep[0].sourceline  # type: ignore[index, union-attr]
        raise Refusal(f"{name}, line {line}: elements are nested more than {limits.NESTING} deep.")


def _unwrapped(files: dict[str, Path | zipfile.ZipInfo]) -> dict[str, Path | zipfile.ZipInfo]:
    """Without the folders that wrap everything else."""
    shared = posixpath.commonpath([posixpath.dirname(name) for name in files]) if files else ""
    return {name.removeprefix(f"{shared}/"): entry for name, entry in files.items()}


def _zipped_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    if entry.flag_bits & 0x800 or entry.filename.isascii():
        return entry.filename
    return decode(entry.filename.encode("cp437", "replace"))


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(".")


def _check(size: int, limit: int, complaint: str) -> None:
    if size > limit:
        raise Refusal(f"{complaint} the limit of {limit / limits.MB:,.0f} MB.")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "the zip is damaged, cut short or packed in an unusual way"
