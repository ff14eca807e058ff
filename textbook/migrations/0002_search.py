"""The full-text index. It has no model, so makemigrations cannot write this file again."""

from typing import Any

from django.db import migrations

TABLES = {
    "sqlite": [
        "CREATE VIRTUAL TABLE textbook_search USING fts5(book UNINDEXED, terms, tokenize=ascii)",
    ],
    "postgresql": [
        "CREATE TABLE textbook_search (rowid bigint PRIMARY KEY, book bigint, terms tsvector)",
        "CREATE INDEX textbook_search_terms ON textbook_search USING gin (terms)",
    ],
}


def create_index(apps: Any, editor: Any) -> None:
    for statement in TABLES[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("textbook", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
