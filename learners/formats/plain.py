"""The plain log: `student,question,correct`, and perhaps `concepts`, `time` and `attempt`."""

from collections.abc import Iterator, Sequence
from functools import cache

from learners.formats.cells import read_attempt, read_name, read_score, split_concepts
from learners.formats.kcs import KcModel
from learners.formats.order import Entry, in_time_order, numbered
from learners.formats.times import Times
from learners.tracing.data import Response
from textbook.formats.tables import Table

_REQUIRED = (
    ("student", "studentid", "user", "userid"),
    ("question", "questionid", "item", "itemid", "problemid"),
    ("correct", "score"),
)


def is_header(names: list[str]) -> bool:
    return all(set(spellings) & set(names) for spellings in _REQUIRED)


def read(tables: Sequence[Table], model: KcModel | None) -> list[Response]:
    return numbered(in_time_order(entry for table in tables for entry in _entries(table, model)))


def _entries(table: Table, model: KcModel | None) -> Iterator[Entry]:
    student, question, correct = (table.columns(*spellings)[0] for spellings in _REQUIRED)
    concepts = table.columns("concepts", "concept") or table.columns("skills", "skill", "skillname")
    attempt, name = table.column("attempt"), table.column("response")
    times = Times(table, table.columns("time", "timestamp", "datetime", "date")[:1])
    split = cache(split_concepts)
    for row, cells in table:
        asked = read_name(table, row, question, cells)
        response = Response(
            student=read_name(table, row, student, cells),
            question=asked,
            concepts=model.of(asked) if model else split("~~".join([cells[c] for c in concepts])),
            score=read_score(table, row, correct, cells),
            time=times.read(row, cells),
            attempt=read_attempt(table, row, attempt, cells) or 1,
            row=row,
            id="" if name is None else cells[name],
        )
        yield Entry(response, asked)
