"""The `reread` command, which on exit writes the number of its queries to a file."""

import atexit
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from django.db.backends.signals import connection_created

from reread.cli import main

queries = count()


def note(execute: Callable[..., Any], *query: Any) -> Any:
    next(queries)
    return execute(*query)


def watch(connection: Any, **signal: Any) -> None:
    connection.execute_wrappers[:] = [note]


if __name__ == "__main__":
    connection_created.connect(watch)
    tally = Path(os.environ["BENCHMARK_QUERIES"])
    atexit.register(lambda: tally.write_text(str(next(queries))))
    main()
