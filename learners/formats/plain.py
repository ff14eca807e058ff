"""The plain log: `student,question,correct`, and perhaps `concepts`, `time` and `attempt`."""

from collections.abc import Iterator, Sequence
from functools import cache

from learners.formats.cells import read_attempt, read_name, read_score, split_concepts
from learners.formats.kcs import KcModel
from learners.formats.order import Entry, in_time_order, numbered
from learners.formats.times import Times
from learners.tracing.data import Response
from textbook.formats.tables import Table
from textbook.formats.tables.writing import Cell, write_csv

_REQUIRED = (
    ("student", "studentid", "user", "userid"),
    ("question", "questionid", "item", "itemid", "problemid"),
    ("correct", "score"),
)


def is_header(names: list[str]) -> bool:
    return all(set(choices) & set(names) for choices in _REQUIRED)


def read(tables: Sequence[Table], model: KcModel | None) -> list[Response]:
    spellings: dict[str, str] = {}
    return numbered(in_time_order(e for t in tables for e in _entries(t, model, spellings)))


def _entries(table: Table, model: KcModel | None, spellings: dict[str, str]) -> Iterator[Entry]:
    """A student is the same in any letter case; `spellings` keeps the first one seen."""
    student, question, correct = (table.columns(*names)[0] for names in _REQUIRED)
    concepts = table.columns("concepts", "concept") or table.columns("skills", "skill", "skillname")
    attempt, name = table.column("attempt"), table.column("response")
    times = Times(table, table.columns("time", "timestamp", "datetime", "date")[:1])
    split = cache(split_concepts)
    for row, cells in table:
        who, asked = read_name(table, row, student, cells), read_name(table, row, question, cells)
        response = Response(
            student=spellings.setdefault(who.casefold(), who),
            question=asked,
            concepts=model.of(asked) if model else split("~~".join([cells[c] for c in concepts])),
            score=read_score(table, row, correct, cells),
            time=times.read(row, cells),
            attempt=read_attempt(table, row, attempt, cells) or 1,
            row=row,
            id="" if name is None else cells[name],
        )
        yield Entry(response, asked)


def write_predictions(responses: Sequence[Response], chances: Sequence[float]) -> str:
    """A plain log in the order of the file that was read, with a column `predicted`."""
    columns: dict[str, Sequence[Cell]] = {
        "response": [r.id or None for r in responses],
        "student": [r.student for r in responses],
        "question": [r.question for r in responses],
        "concepts": ["~~".join(r.concepts) for r in responses],
        "correct": [_shortest(r.score) for r in responses],
        "time": [None if r.time is None else _shortest(r.time) for r in responses],
        "predicted": [round(chance, 6) for chance in chances],
    }
    for optional in ("response", "time"):
        if all(cell is None for cell in columns[optional]):
            del columns[optional]
    order = sorted(range(len(responses)), key=lambda i: responses[i].row)
    return write_csv(list(columns), ([cells[i] for cells in columns.values()] for i in order))


def _shortest(value: float) -> float:
    return int(value) if value % 1 == 0 else value
