"""Which concepts a class is weak on, and which of those matter most."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from math import log1p

from learners.statistics.intervals import Interval, Tally, wilson
from learners.statistics.marks import Item, Marks

GOOD_ENOUGH = 0.65  # a concept with this share right needs no reteaching
MARGIN = 0.1  # nor does one this close to how the class does on everything
FEWEST_STUDENTS = 4
REACH = 0.2  # what later material adds to urgency: half as much again for eleven sections


@dataclass(frozen=True, slots=True)
class Grasp:
    tally: Tally
    students: int
    interval: Interval
    weak: bool

    def urgency(self, later_sections: int) -> float:
        """The share that is surely missed, raised by how much is built on the concept."""
        return (1 - self.interval.high) * (1 + REACH * log1p(later_sections))


def measure_grasp(marks: Marks, items: Collection[Item]) -> Grasp | None:
    """One student's answers on a concept go together, so the interval counts students."""
    tally = marks.tally_items(items)
    if tally.share is None or marks.total.share is None:
        return None
    earners = (marks.by_item[item].values() for item in items if item in marks.by_item)
    students = len(set().union(*chain.from_iterable(earners)))
    interval = wilson(tally.share, students)
    bar = min(GOOD_ENOUGH, max(marks.total.share - MARGIN, GOOD_ENOUGH / 2))
    return Grasp(tally, students, interval, students >= FEWEST_STUDENTS and interval.high < bar)
