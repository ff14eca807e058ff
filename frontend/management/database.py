from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def open_database() -> None:
    """Creates the data folder on first use, and migrates it whenever Reread is newer."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.DATA_DIR / "migration.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
