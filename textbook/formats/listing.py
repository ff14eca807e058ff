"""The files of a folder or a zip, without clutter, links that lead out, or wrapping folders."""

import os
import posixpath
import stat
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.parsing import decode

CLUTTER = {"__MACOSX", "Thumbs.db", "node_modules", "__pycache__"}

Files = dict[str, Path | ZipInfo]


def list_folder(upload: Path) -> Files:
    files: Files = {}
    root = upload.resolve()
    for folder, folders, filenames in os.walk(root):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for path in (Path(folder, name) for name in filenames if not _is_clutter(name)):
            if path.is_file() and (not path.is_symlink() or root in path.resolve().parents):
                files[path.relative_to(root).as_posix()] = path
        _check(upload.name, len(files), len(Path(folder).parts) - len(root.parts))
    return _unwrapped(files)


def list_zip(archive: ZipFile, upload: str) -> Files:
    files: Files = {}
    entries = archive.infolist()
    for entry in entries:
        name = posixpath.normpath(_zipped_name(entry).replace("\\", "/")).lstrip("/")
        _check(upload, len(entries), name.count("/"))
        if name.startswith("../"):
            raise Refusal(f"{upload} holds a path that leads out of it: {name}.")
        plain = not (entry.is_dir() or stat.S_ISLNK(entry.external_attr >> 16))
        if plain and not any(map(_is_clutter, name.split("/"))):
            files[name] = entry
    return _unwrapped(files)


def _check(upload: str, files: int, depth: int) -> None:
    if files > limits.FILES:
        raise Refusal(f"{upload} holds more than the limit of {limits.FILES:,} files.")
    if depth > limits.NESTING:
        raise Refusal(f"{upload} has folders nested more than {limits.NESTING} deep.")


def _unwrapped(files: Files) -> Files:
    shared = posixpath.commonpath([posixpath.dirname(name) for name in files]) if files else ""
    return {name.removeprefix(f"{shared}/"): entry for name, entry in files.items()}


def _zipped_name(entry: ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    if entry.flag_bits & 0x800 or entry.filename.isascii():
        return entry.filename
    return decode(entry.filename.encode("cp437", "replace"))


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(".")
