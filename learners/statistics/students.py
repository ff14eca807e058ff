"""Which students stand out from their class by more than chance and its usual spread explain."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil, log, sqrt
from statistics import fmean, median

from learners.statistics.intervals import Tally, chance_of_at_most, wilson
from learners.statistics.marks import Item, Marks

FEWEST_ANSWERS = 8
LEAST_SHORTFALL = 0.2
OUTLYING = 2.5  # standard deviations
MAD_TO_DEVIATION = 1.4826
FEWEST_MISSES = 3
FALSE_ALARMS = 0.01  # the chance that a student who is like the others is called stuck


@dataclass(frozen=True, slots=True)
class Result:
    tally: Tally
    classmates: float | None  # their share right on the same questions, if they answered any
    lead: float  # over the class, in standard deviations
    struggling: bool


def compare_students(marks: Marks) -> dict[int, Result]:
    """Struggling is far below classmates, and either an outlier or surely wrong half the time."""
    expected, classmates = _expect_shares(marks), _measure_classmates(marks)
    leads = {
        student: _log_odds(tally.right, tally.answers)
        - _log_odds(expected[student] * tally.answers, tally.answers)
        for student, tally in marks.students.items()
    }
    settled = [leads[s] for s, tally in marks.students.items() if tally.answers >= FEWEST_ANSWERS]
    middle = median(settled or [0.0])
    spread = MAD_TO_DEVIATION * median([abs(lead - middle) for lead in settled] or [0.0])
    results = {}
    for student, tally in marks.students.items():
        share, usual = tally.right / tally.answers, expected[student]
        noise = sqrt(1 / (tally.right + 0.5) + 1 / (tally.answers - tally.right + 0.5))
        lead = (leads[student] - middle) / max(spread, noise)
        best = wilson(share, tally.answers, OUTLYING).high
        short = tally.answers >= FEWEST_ANSWERS and best < usual and share < usual - LEAST_SHORTFALL
        struggling = short and (lead < -OUTLYING or best < 0.5)
        results[student] = Result(tally, classmates.get(student), lead, struggling)
    return results


def _measure_classmates(marks: Marks) -> dict[int, float]:
    """The others' share right, averaged over those of a student's questions that they answered."""
    others: dict[float, dict[Item, float]] = defaultdict(dict)  # by the student's own score
    for item, tally in marks.items.items():
        if tally.answers > 1:
            for score in marks.by_item[item]:
                others[score][item] = (tally.right - score) / (tally.answers - 1)
    measured = {}
    for student, by_score in marks.by_student.items():
        found = (map(others[score].get, items) for score, items in by_score.items())
        if shares := [share for share in chain.from_iterable(found) if share is not None]:
            measured[student] = fmean(shares)
    return measured


def _expect_shares(marks: Marks) -> dict[int, float]:
    """For alarms, never shown: one more answer, of the class's mean, steadies each question."""
    mean = marks.total.share or 0.0
    weights = {item: 1 / tally.answers for item, tally in marks.items.items()}
    shares = {item: (tally.right + mean) / tally.answers for item, tally in marks.items.items()}
    return {
        student: sum(
            sum(map(shares.__getitem__, items)) - score * sum(map(weights.__getitem__, items))
            for score, items in by_score.items()
        )
        / marks.students[student].answers
        for student, by_score in marks.by_student.items()
    }


def _log_odds(right: float, answers: int) -> float:
    return log((right + 0.5) / (answers - right + 0.5))


def find_stuck(
    first: Marks, retries: Marks, needing: Mapping[str, Collection[Item]]
) -> Iterator[tuple[int, str, Tally]]:
    """Students with a concept that they miss again and again, and all their attempts at it."""
    suspects = {concept: _find_missers(first, items) for concept, items in needing.items()}
    suspects = {concept: students for concept, students in suspects.items() if students}
    for concept, students in suspects.items():
        total = Tally.total(marks.tally_items(needing[concept]) for marks in (first, retries))
        tries, right = _count_attempts([first, retries], needing[concept])
        for student in students:
            own = Tally(tries[student], right[student])
            chance = (total.right - own.right + 1) / (total.answers - own.answers + 2)
            rare = FALSE_ALARMS / len(suspects)
            if own.right <= own.answers / 3 and (
                chance_of_at_most(ceil(own.right), own.answers, chance) < rare
            ):
                yield student, concept, own


def _find_missers(marks: Marks, items: Collection[Item]) -> list[int]:
    by_score = [marks.by_item[item].items() for item in items if item in marks.by_item]
    if len(by_score) < FEWEST_MISSES:
        return []
    missing = (students for score, students in chain.from_iterable(by_score) if score < 0.5)
    misses = Counter(chain.from_iterable(missing))
    return [student for student, count in misses.items() if count >= FEWEST_MISSES]


def _count_attempts(
    rounds: Sequence[Marks], items: Collection[Item]
) -> tuple[Counter[int], Counter[int]]:
    """By student, the attempts, and those that earned at least half."""
    tries: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for marks in rounds:
        for item in items:
            for score, students in marks.by_item.get(item, {}).items():
                tries.update(students)
                right.update(students if score >= 0.5 else ())
    return tries, right
