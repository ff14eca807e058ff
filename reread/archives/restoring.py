"""Filling a site from a backup."""

import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from frontend.management.database import holds_data, open_database
from reread.archives.layout import FOLDERS, MANIFEST, Manifest, list_fields, list_models, name_table
from reread.data_folder import store_secret_key
from textbook.api import search
from textbook.errors import Refusal
from textbook.models import Book
from textbook.progress import Progress


def restore_archive(path: Path, progress: Progress, *, overwrite: bool = False) -> None:
    try:
        with ZipFile(path) as archive:
            if MANIFEST not in archive.namelist() or archive.testzip():
                raise BadZipFile
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            _prepare_database(manifest, overwrite)
            files = [name for name in archive.namelist() if name.split("/")[0] in FOLDERS]
            archive.extractall(settings.DATA_DIR, files)
            _load_tables(archive, manifest, progress)
    except (BadZipFile, zlib.error, msgspec.DecodeError):
        raise Refusal(f"{path.name} is not a whole Reread backup.") from None
    store_secret_key(settings.DATA_DIR, manifest.secret_key)
    open_database()
    for book in Book.objects.all():
        search.index_book(book)


def _prepare_database(manifest: Manifest, overwrite: bool) -> None:
    """Takes the tables to the shape that they had when the backup was made."""
    open_database()
    if not overwrite and holds_data():
        raise Refusal("This site already holds data. To replace all of it, add --overwrite.")
    executor = MigrationExecutor(connection)
    if not all(node in executor.loader.graph for node in manifest.migrations):
        raise Refusal("This backup is from a newer Reread. Upgrade first.")
    executor.migrate(manifest.migrations)


@transaction.atomic
def _load_tables(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    models, operations = list_models(manifest.migrations), connection.ops
    # Sessions and the search index name rows by id, and an id may now be another row's.
    tables = ["django_session", search.TABLE, *(model._meta.db_table for model in models)]
    operations.execute_sql_flush(operations.sql_flush(no_style(), tables))
    for done, model in enumerate(models):
        progress("Loading the database", done / len(models))
        with archive.open(name_table(model)) as lines:
            _insert(model, map(msgspec.json.decode, lines))
    with connection.cursor() as cursor:
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _insert(model: type[Model], rows: Iterable[list[Any]]) -> None:
    """In plain SQL, since `bulk_create` would stamp automatic times anew."""
    fields, quote, database = list_fields(model), connection.ops.quote_name, connections["default"]
    columns, blanks = ", ".join(quote(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    values = (
        [f.get_db_prep_save(f.to_python(v), database) for f, v in zip(fields, row, strict=True)]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(values, 2000)):
            cursor.executemany(statement, batch)
