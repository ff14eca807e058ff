"""What is measured of each thing, and the table that shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from recommender.evaluation.results import Cell, Table

GROUPS = {
    "command": "Commands, start-up included",
    "job": "Jobs, each in a new process",
    "student page": "Students' and visitors' pages",
    "staff page": "Instructors' pages",
    "API": "API routes",
}


@dataclass(frozen=True, slots=True)
class Timing:
    group: str
    name: str
    seconds: float
    megabytes: float
    queries: int | None
    finished: bool = True  # or stopped at the time limit

    def cells(self) -> list[Cell]:
        is_process = self.group in ("command", "job")
        time = f"{self.seconds:.2f} s" if is_process else f"{1000 * self.seconds:.0f} ms"
        memory = f"{self.megabytes:.{0 if is_process else 1}f}"
        return [time if self.finished else f"> {time}", memory, self.queries or ""]


def tabulate(timings: Mapping[str, Sequence[Timing]]) -> list[Table]:
    """A table for each group, with three columns for each size."""
    columns = ["", *(column for size in timings for column in (size, "MB", "queries"))]
    tables = []
    for group, title in GROUPS.items():
        sizes = [{t.name: t.cells() for t in own if t.group == group} for own in timings.values()]
        names = dict.fromkeys(name for size in sizes for name in size)
        rows = [[n, *(cell for size in sizes for cell in size.get(n, [""] * 3))] for n in names]
        tables += [Table(title, columns, rows)] if rows else []
    return tables
