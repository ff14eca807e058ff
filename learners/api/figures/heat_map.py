"""How the class is doing. Knowing, trying and reading are measured apart."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean
from typing import Any, Literal, NamedTuple

from django.db.models import Q
from django.utils import timezone

from learners.api.figures import columns as listing
from learners.api.figures.columns import Column
from learners.api.figures.scope import Scope
from learners.api.gathering import Gather
from learners.models import Enrolment, Mastery, Visit
from learners.tracing.mastery import State, known_at, level

Measure = Literal["knowing", "trying", "reading"]
Grain = Literal["chapters", "sections", "concepts", "logs"]
_LEVELS = ("weak", "growing", "mastered")


class Cell(NamedTuple):
    level: str  # a `Level` for knowing; otherwise "none", "some", "most" or "all"
    share: float | None  # the mastery, or the part that was tried or read to the end
    evidence: int  # the first attempts behind it or, for reading, the sections opened


class Row(NamedTuple):
    student: Enrolment
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class HeatMap:
    measure: Measure
    columns: Sequence[Column]
    rows: list[Row]

    @property
    def means(self) -> list[tuple[float | None, int]]:
        """For each column, the mean share and the sum of the counts."""
        means = []
        for place in range(len(self.columns)):
            cells = [row.cells[place] for row in self.rows]
            shares = [cell.share for cell in cells if cell.share is not None]
            means.append((fmean(shares) if shares else None, sum(cell.evidence for cell in cells)))
        return means


def choose_columns(
    scope: Scope, measure: Measure, grain: Grain, within: int | None = None
) -> list[Column]:
    """Sections may be `within` a chapter, and concepts within a section."""
    match grain:
        case "chapters":
            return listing.list_chapter_columns(scope, unasked=measure == "reading")
        case "sections":
            return listing.list_section_columns(scope, within, unasked=measure == "reading")
        case "concepts":
            return listing.list_concept_columns(scope, within)
    return listing.list_foreign_columns(scope)


def build_heat_map(
    scope: Scope, columns: Sequence[Column], measure: Measure = "knowing", sort: str = ""
) -> HeatMap:
    """By name, or by the column whose key is `sort`: lowest first, or after a minus highest.

    Mastery is always today's. The scope's days bear on trying and reading.
    """
    fill = {"knowing": _know, "trying": _try, "reading": _read}[measure](scope, columns)
    rows = [Row(student, fill(student.pk)) for student in scope.students]
    sign, keys = -1 if sort.startswith("-") else 1, [column.key for column in columns]
    if (key := sort.removeprefix("-")) in keys:
        place = keys.index(key)
        rows.sort(key=lambda r: (r.cells[place].share is None, sign * (r.cells[place].share or 0)))
    return HeatMap(measure, columns, rows)


def build_mastery_map(scope: Scope) -> HeatMap:
    """Every section and every concept, those of imported logs too."""
    columns = [*listing.list_section_columns(scope), *listing.list_concept_columns(scope)]
    return build_heat_map(scope, columns)


def _know(scope: Scope, columns: Sequence[Column]) -> Callable[[int], list[Cell]]:
    skills = [skill for column in columns for skill in column.skills]
    rows = Mastery.objects.filter(scope.theirs(), skill__in=skills)
    now, blank = timezone.now().timestamp(), Cell("unknown", None, 0)
    cells: dict[int, dict[str, Cell]] = defaultdict(dict)
    fields = ("enrolment", "skill", *State._fields)
    for student, skill, *values in rows.values_list(*fields).iterator():
        state = State(*values)
        found = level(state, now)
        known = None if found == "unknown" else known_at(state, now)
        cells[student][skill] = Cell(found, known, state.answers)

    pools = [column.skills for column in columns]

    def fill(student: int) -> list[Cell]:
        own = cells[student]
        return [
            _pool([own[skill] for skill in pool if skill in own])
            if len(pool) > 1
            else own.get(pool[0], blank)
            for pool in pools
        ]

    return fill


def _pool(cells: list[Cell]) -> Cell:
    """A chapter has the level of its middle section, among those with enough evidence."""
    count = sum(cell.evidence for cell in cells)
    shares = [cell.share for cell in cells if cell.share is not None]
    if not shares:
        return Cell("unknown", None, count)
    levels = sorted(_LEVELS.index(cell.level) for cell in cells if cell.share is not None)
    return Cell(_LEVELS[levels[(len(levels) - 1) // 2]], fmean(shares), count)


def _try(scope: Scope, columns: Sequence[Column]) -> Callable[[int], list[Cell]]:
    marks = scope.marks.by_student

    def fill(student: int) -> list[Cell]:
        tried = set(chain.from_iterable(marks.get(student, {}).values()))
        return [
            _part(len(tried & c.set_items), len(c.set_items), len(tried & c.items)) for c in columns
        ]

    return fill


def _read(scope: Scope, columns: Sequence[Column]) -> Callable[[int], list[Cell]]:
    def load(condition: Q) -> dict[int, Any]:
        visits = Visit.objects.filter(scope.theirs(), condition).values_list("enrolment")
        return dict(visits.annotate(Gather("section")))

    finished = load(Q(finished_at__isnull=False) & scope.during("finished_at"))
    opened = load(scope.during())

    def fill(student: int) -> list[Cell]:
        read = set(finished.get(student, ()))
        met = read.union(opened.get(student, ()))
        return [
            _part(len(read.intersection(pks)), len(pks), len(met.intersection(pks)))
            for pks in (column.sections for column in columns)
        ]

    return fill


def _part(done: int, whole: int, count: int) -> Cell:
    share = done / whole if whole else None
    if not share:
        return Cell("some" if count else "none", share, count)
    return Cell("all" if share == 1 else "most" if share >= 0.5 else "some", share, count)
