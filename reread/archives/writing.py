"""Backing up a site while it is in use."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from reread.archives.layout import (
    APPS,
    FOLDERS,
    MANIFEST,
    Manifest,
    list_fields,
    list_models,
    name_table,
)
from textbook.errors import Refusal
from textbook.progress import Progress


def write_archive(path: Path, progress: Progress) -> None:
    """`path` appears only when it is whole, and only its owner may read it."""
    if not path.parent.is_dir() or path.is_dir():
        raise Refusal(f"Cannot write {path}. Name a file in a folder that exists.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            _write_tables(archive, progress)
            _write_files(archive)  # afterwards, since a file is stored before the row that names it
        draft.replace(path)


def _write_tables(archive: ZipFile, progress: Progress) -> None:
    migrations = [
        node for node in MigrationLoader(connection).graph.leaf_nodes() if node[0] in APPS
    ]
    archive.writestr(MANIFEST, msgspec.json.encode(Manifest(migrations, str(settings.SECRET_KEY))))
    models = list_models(migrations)
    with _snapshot():
        for done, model in enumerate(models):
            progress("Saving the database", done / len(models))
            rows = model._base_manager.order_by("pk")
            rows = rows.values_list(*(field.attname for field in list_fields(model)))
            with io.BufferedWriter(archive.open(name_table(model), "w", force_zip64=True)) as table:
                table.writelines(msgspec.json.encode(row) + b"\n" for row in rows.iterator())


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view that holds up no writer, as `atomic` would on SQLite."""
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_files(archive: ZipFile) -> None:
    for folder in FOLDERS:
        for file in sorted((settings.DATA_DIR / folder).rglob("*")):
            with suppress(FileNotFoundError):  # an upload whose job has just finished
                if file.is_file():
                    archive.write(file, file.relative_to(settings.DATA_DIR), ZIP_STORED)
