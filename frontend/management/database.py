import os
import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from learners.models import User
from recommender import locks
from textbook.models import Book


def open_database() -> None:
    """Creates the data folder on first use, and migrates it whenever Reread is newer."""
    os.umask(0o077)  # a folder that the user made may be open to the machine's other accounts
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locks.hold("migration"):
        executor = MigrationExecutor(connection)
        newest = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(newest):
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                _copy_sqlite()
            executor.migrate(newest)


def holds_data() -> bool:
    return User.objects.exists() or Book.objects.exists()


def _copy_sqlite() -> None:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
