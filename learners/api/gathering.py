from typing import Any

from django.db.models import Aggregate, JSONField


class Gather(Aggregate):
    """A group's values as one list, which is many times quicker to fetch than a row for each."""

    name = "Gather"
    function = "json_group_array"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_agg")
