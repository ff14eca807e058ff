"""Writes a new version of many rows, touching only those that differ."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


class Rewrite(Generic[Row]):
    def __init__(self, model: type[Row]) -> None:
        self._model = model
        self._added: list[Row] = []
        self._changed: list[Row] = []
        self._fields: set[str] = set()

    def put(self, row: Row | None, **values: Any) -> Row:
        """Gives `row` these values, or adds a row. A new row has its id after `save`."""
        if row is None:
            self._added.append(self._model(**values))
            return self._added[-1]
        if differing := {name for name, value in values.items() if getattr(row, name) != value}:
            for name in differing:
                setattr(row, name, values[name])
            self._fields |= differing
            self._changed.append(row)
        return row

    def retire(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self.put(row, retired=True)

    def save(self) -> None:
        rows = self._model._default_manager
        rows.bulk_create(self._added, batch_size=500)
        if self._changed:  # an upsert, since bulk_update is slower by far
            rows.bulk_create(
                self._changed,
                batch_size=500,
                update_conflicts=True,
                unique_fields=["pk"],
                update_fields=sorted(self._fields),
            )
