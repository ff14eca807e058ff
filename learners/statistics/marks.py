"""A class's scores, bundled so that most sums run over whole lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sized
from functools import cached_property

from learners.statistics.intervals import Tally

Item = int | str  # a question's id, or the name that another system's log gives a question


def tally(by_score: Mapping[float, Sized]) -> Tally:
    return Tally(
        sum(map(len, by_score.values())),
        sum(score * len(earners) for score, earners in by_score.items()),
    )


class Marks:
    """Who earned which score on what. Add all of them before reading any."""

    def __init__(self) -> None:
        self.by_student: dict[int, dict[float, list[Item]]] = {}

    def add(self, student: int, score: float, items: Iterable[Item]) -> None:
        self.by_student.setdefault(student, {}).setdefault(score, []).extend(items)

    @cached_property
    def by_item(self) -> dict[Item, dict[float, list[int]]]:
        earners: dict[float, dict[Item, list[int]]] = defaultdict(lambda: defaultdict(list))
        for student, by_score in self.by_student.items():
            for score, items in by_score.items():
                students = earners[score]
                for item in items:
                    students[item].append(student)
        by_item: dict[Item, dict[float, list[int]]] = {}
        for score, students in earners.items():
            for item, listed in students.items():
                by_item.setdefault(item, {})[score] = listed
        return by_item

    @cached_property
    def students(self) -> dict[int, Tally]:
        return {student: tally(by_score) for student, by_score in self.by_student.items()}

    @cached_property
    def items(self) -> dict[Item, Tally]:
        return {item: tally(by_score) for item, by_score in self.by_item.items()}

    @cached_property
    def total(self) -> Tally:
        return Tally.total(self.students.values())

    def tally_items(self, items: Iterable[Item]) -> Tally:
        return Tally.total(self.items[item] for item in items if item in self.items)
