"""What a backup holds. It is a zip that any supported database can be filled from.

manifest.json        the migrations that its tables stand at, and the secret key
tables/NAME.jsonl    a row to a line, as a list in the order of its columns' names
media/, uploads/     as in the data folder
"""

from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

APPS = ("textbook", "learners", "recommender")
FOLDERS = ("media", "uploads")
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    migrations: list[tuple[str, str]]
    secret_key: str  # it seeds pseudonyms and the order of each student's options


def list_models(migrations: list[tuple[str, str]]) -> list[type[Model]]:
    """The models as they were at those migrations."""
    apps = MigrationLoader(connection).project_state(migrations).apps
    return [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in APPS]


def list_fields(model: type[Model]) -> list[Any]:
    return sorted(
        (f for f in model._meta.concrete_fields if not f.generated), key=lambda f: f.column
    )


def name_table(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"
