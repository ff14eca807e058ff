"""Querysets whose SQL is compiled once. On the way of an answer, building a query costs Django
several times what running it costs the database."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_STAND_IN = 2**31 - 100_000  # no real query holds an id from here up


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that builds a queryset into one that gives its rows.

    It takes rows, ids, strings or collections of one of those, by position. It is called once,
    with stand-ins, so it may only filter by them, and by nothing else that changes. It cannot
    `prefetch_related`.
    """

    @lru_cache(maxsize=256)
    def compile_for(shapes: tuple[Hashable, ...]) -> tuple[Any, Any, str, list[Any], list[Any]]:
        numbers = count(_STAND_IN)
        arguments = [_stand_in(shape, numbers) for shape in shapes]
        queryset = build(*arguments)  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql(), list(_flatten(arguments))  # type: ignore[return-value]

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        arguments = tuple(map(_pad, arguments))
        shapes = tuple(map(_shape, arguments))
        if () in shapes:
            return []
        queryset, compiler, sql, parameters, stand_ins = compile_for(shapes)
        actual = dict(zip(stand_ins, _flatten(arguments), strict=True))
        compiler = copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [actual.get(value, value) for value in parameters])
        try:
            with _planned_once(compiler.connection):
                return list(queryset._iterable_class(_Compiled(queryset, compiler)))
        except OverflowError:  # an id too large for any row to have
            return []

    return run  # type: ignore[return-value]


def prepared_row(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, Row | None]:
    """The same, for a queryset of at most one row."""
    rows = prepared(build)
    return wraps(build)(lambda *arguments: next(iter(rows(*arguments)), None))  # type: ignore


@contextmanager
def _planned_once(database: Any) -> Iterator[None]:
    """PostgreSQL keeps the plan of a statement whose parameters come apart from its text."""
    if database.vendor != "postgresql":
        yield
        return
    from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]

    database.ensure_connection()
    driver = database.connection
    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory, driver.prepare_threshold = ServerBindingCursor, 0
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual


class _Compiled:
    """A queryset, or its query, that answers with the ready compiler and is otherwise itself."""

    def __init__(self, original: Any, compiler: Any) -> None:
        self._original, self._compiler = original, compiler

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._original, name)
        return _Compiled(value, self._compiler) if name == "query" else value

    def get_compiler(self, *args: Any, **options: Any) -> Any:
        return self._compiler


def _pad(argument: Any) -> Any:
    """Repeats an item up to a power of two, so that lists of many lengths share a few queries."""
    if isinstance(argument, Model | str) or not isinstance(argument, Collection):
        return argument
    items = list(argument)
    return items + items[:1] * (2 ** (len(items) - 1).bit_length() - len(items))


def _shape(argument: Any) -> Hashable:
    if isinstance(argument, list):
        return tuple(item.__class__ for item in argument)
    return argument.__class__


def _stand_in(shape: Any, numbers: Iterator[int]) -> Any:
    if isinstance(shape, tuple):
        return [_stand_in(kind, numbers) for kind in shape]
    return shape(pk=next(numbers)) if issubclass(shape, Model) else shape(next(numbers))


def _flatten(arguments: Any) -> Iterator[Any]:
    for argument in arguments:
        if isinstance(argument, list):
            yield from _flatten(argument)
        else:
            yield argument.pk if isinstance(argument, Model) else argument
