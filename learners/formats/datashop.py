"""DataShop's transaction and student-step exports."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from learners.formats.cells import read_attempt, read_name, read_score
from learners.formats.kcs import KcModel, Steps
from learners.formats.order import UNNUMBERED, Entry, in_time_order, numbered
from learners.formats.times import EPOCH, Times
from learners.tracing.data import Response
from textbook.formats.data import Skipped
from textbook.formats.tables import Table, fold
from textbook.formats.tables.writing import Cell, write_csv

_OUTCOMES = ("firstattempt", "correctfirstattempt", "outcome")
_TIMES = ("time", "firsttransactiontime", "stepstarttime", "stependtime")
_SCORES = {
    **dict.fromkeys(["correct", "ok"], 1.0),
    **dict.fromkeys(["incorrect", "error", "bug", "hint", "initialhint", "hintlevelchange"], 0.0),
}
_SCORE, _MICROSECONDS = "CF (Partial Score)", "CF (Microseconds)"


class _Visit(NamedTuple):
    """One student's encounter with a problem, so far as the file tells."""

    unit: str
    problem: str
    view: str


class _Unscored(Exception):
    """A sound row that holds no answer."""


def is_header(names: list[str]) -> bool:
    return {"anonstudentid", "problemname", "stepname"} <= set(names) and any(
        name in names for name in _OUTCOMES
    )


def read(
    tables: Sequence[Table], kc_model: str | None, model: KcModel | None
) -> tuple[list[Response], list[Skipped]]:
    """The responses, with concepts from `model` or else from the columns of `kc_model`."""
    entries, skipped = _distinct_entries(tables, kc_model, model)
    entries = list(_with_views(in_time_order(entries)))
    return numbered(entries), skipped


def _distinct_entries(
    tables: Sequence[Table], kc_model: str | None, model: KcModel | None
) -> tuple[list[Entry], list[Skipped]]:
    entries: list[Entry] = []
    skipped = []
    seen: dict[Hashable, tuple[int, Hashable]] = {}
    for table in tables:
        rows = _Rows(table, kc_model, model)
        for row, cells in table:
            try:
                entry = rows.entry(row, cells)
                response, sample = entry.response, (table.name, rows.cell(cells, "sample"))
                same = (response.student, response.question, response.score, response.time)
                key = (*same, response.attempt, response.id, entry.task)
                place, first_sample = seen.setdefault(key, (len(entries), sample))
                unnamed = rows.transactions and not response.id  # twins may be two real actions
                if place == len(entries) or (unnamed and sample == first_sample):
                    entries.append(entry)
                else:
                    entries[place] = _merged(entries[place], response)
            except _Unscored as why:
                skipped.append(Skipped(table.place(row), str(why)))
    return entries, skipped


def _merged(entry: Entry, repeat: Response) -> Entry:
    """A row comes again for each sample that it is in and, in some exports, for each KC."""
    concepts = tuple(dict.fromkeys(entry.response.concepts + repeat.concepts))
    if concepts == entry.response.concepts:
        raise _Unscored(f"It repeats row {entry.response.row}.")
    return Entry(replace(entry.response, concepts=concepts), entry.task)


def _with_views(entries: Iterable[Entry]) -> Iterator[Entry]:
    """With no logged view, a first attempt starts one; with no attempts, a change of problem."""
    views: Counter[Hashable] = Counter()
    last = None
    for response, visit in entries:
        assert isinstance(visit, _Visit)
        step, problem = (response.student, visit, response.question), (response.student, visit)
        if not visit.view:
            views[step] += response.attempt == 1
            views[problem] += response.attempt == UNNUMBERED and problem != last
        last = problem
        yield Entry(response, (visit, response.question, views[step], views[problem]))


class _Rows:
    def __init__(self, table: Table, kc_model: str | None, model: KcModel | None) -> None:
        self.table, self.model = table, model
        self.visit = lru_cache(maxsize=4096)(_Visit)  # rows share one
        self.steps = Steps(table, kc_model)
        self.times = Times(table, table.columns(*_TIMES), datashop=True)
        self.student, self.outcome = table.columns("anonstudentid")[0], table.columns(*_OUTCOMES)[0]
        self.transactions = self.outcome == table.column("outcome")
        self.numeric = self.outcome == table.column("correctfirstattempt")
        self.optional = {
            "sample": table.column("samplename", "sample"),
            "id": table.column("transactionid"),
            "zone": table.column("timezone"),
            "type": table.column("studentresponsetype"),
            "subtype": table.column("studentresponsesubtype"),
            "view": table.column("problemview"),
            "start": table.column("problemstarttime"),
            "attempt": table.column("attemptatstep"),
            "score": table.column(_SCORE),
            "microseconds": table.column(_MICROSECONDS),
        }

    def cell(self, cells: list[str], name: str) -> str:
        column = self.optional[name]
        return "" if column is None or cells[column] == "." else cells[column]

    def entry(self, row: int, cells: list[str]) -> Entry:
        student = read_name(self.table, row, self.student, cells)
        score = self._score(row, cells)
        question, unit = self.steps.question(row, cells), self.steps.unit(cells)
        concepts = self.model.of(question, unit) if self.model else self.steps.concepts(cells)
        attempt = read_attempt(self.table, row, self.optional["attempt"], cells)
        response = Response(
            student=student,
            question=question,
            concepts=concepts,
            score=score,
            time=self._time(row, cells),
            attempt=attempt if self.transactions else 1,
            row=row,
            id=self.cell(cells, "id"),
        )
        view = self.cell(cells, "view") or self.cell(cells, "start")
        return Entry(response, self.visit(unit, cells[self.steps.problem], view))

    def _score(self, row: int, cells: list[str]) -> float:
        if cells[self.steps.step] in ("", "."):
            raise _Unscored("It names no step.")
        if _folded(self.cell(cells, "subtype")) == "tutorperformed":
            raise _Unscored("The tutor did it for the student.")
        if self.numeric:
            return read_score(self.table, row, self.outcome, cells)
        if self.cell(cells, "score"):
            return read_score(self.table, row, self.table.columns(_SCORE)[0], cells)
        if (outcome := cells[self.outcome]) in ("", "."):
            if _folded(self.cell(cells, "type")) == "hintrequest":
                return 0.0
            raise _Unscored("It has no outcome.")
        if _folded(outcome) not in _SCORES:
            raise _Unscored(f"Its outcome, “{outcome[:40]}”, is neither right nor wrong.")
        return _SCORES[_folded(outcome)]

    def _time(self, row: int, cells: list[str]) -> float | None:
        time = self.times.read(row, cells, _zone(self.cell(cells, "zone")))
        if time is None or not (microseconds := self.cell(cells, "microseconds")):
            return time
        return (time * 1e6 + self.table.number(row, _MICROSECONDS, microseconds)) / 1e6


_folded = lru_cache(maxsize=256)(fold)


@lru_cache(maxsize=256)
def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # DataShop takes any text here, or none
        return UTC


def write_datashop(responses: Iterable[Response]) -> str:
    """A transaction file that reads back to these responses, given in each student's time order."""
    ordered = sorted(responses, key=lambda response: response.student)
    width = max([1, *(len(response.concepts) for response in ordered)])
    header = [
        *("Row", "Anon Student Id", "Session Id", "Time", "Time Zone", "Student Response Type"),
        *("Level (Unit)", "Problem Name", "Problem View", "Step Name", "Attempt At Step"),
        *("Outcome", *["KC (Default)"] * width, _SCORE, _MICROSECONDS),
    ]
    return write_csv(header, _transactions(ordered, width), separator="\t")


def _transactions(responses: Iterable[Response], width: int) -> Iterator[list[Cell]]:
    views: Counter[tuple[str, str]] = Counter()
    for row, r in enumerate(responses, 1):
        views[r.student, r.question] += r.attempt == 1 or not views[r.student, r.question]
        # The fraction has its own column, since spreadsheets ruin a time that holds one.
        moment = None if r.time is None else EPOCH + timedelta(seconds=r.time)
        yield [
            *(row, r.student, r.student, f"{moment:%Y-%m-%d %H:%M:%S}" if moment else None, "UTC"),
            *("ATTEMPT", "Course", r.question, views[r.student, r.question], r.question, r.attempt),
            "CORRECT" if r.score == 1 else "INCORRECT",
            *r.concepts,
            *[None] * (width - len(r.concepts)),
            r.score if 0 < r.score < 1 else None,
            moment.microsecond if moment else None,
        ]
