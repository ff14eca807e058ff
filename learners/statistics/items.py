"""Whether a question tells stronger students from weaker, and whether its key can be right."""

from collections.abc import Collection, Mapping, Sequence
from math import sqrt
from statistics import correlation

from learners.statistics.intervals import wilson
from learners.statistics.marks import Item, Marks

FEWEST_ANSWERS = 8  # below it, nothing is said of a question
DOUBT = 2.0  # in standard errors
DEAD_SHARE = 1 / 3  # of what an option would draw if wrong answers were spread evenly


class Strengths:
    """Students' mean scores on every question but the one that is being judged."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._by_score: dict[float, dict[int, float]] = {}

    def discrimination(self, item: Item) -> float | None:
        """The correlation of the question's score with the students' strength."""
        scores: list[float] = []
        strengths: list[float] = []
        for score, students in self._marks.by_item.get(item, {}).items():
            found = self._look_up(score, students)
            scores += [score] * len(found)
            strengths += found
        return _correlate(scores, strengths)

    def attraction(self, item: Item, rivals: Collection[int]) -> float:
        """By how many standard errors the `rivals`, who missed it, outdo the others elsewhere."""
        sides: list[float] = []
        strengths: list[float] = []
        for score, students in self._marks.by_item[item].items():
            for student in students:
                found = self._look_up(score, [student])
                sides += [float(score < 1 and student in rivals)] * len(found)
                strengths += found
        return (_correlate(sides, strengths) or 0.0) * sqrt(len(sides))

    def _look_up(self, score: float, students: Sequence[int]) -> list[float]:
        if score not in self._by_score:
            self._by_score[score] = {
                student: (tally.right - score) / (tally.answers - 1)
                for student, tally in self._marks.students.items()
                if tally.answers > 1
            }
        strengths = self._by_score[score]
        return [strengths[student] for student in students if student in strengths]


def _correlate(first: Sequence[float], second: Sequence[float]) -> float | None:
    if len(first) < FEWEST_ANSWERS or min(second) == max(second) or min(first) == max(first):
        return None
    return correlation(first, second)


def doubt_key(
    item: Item, marks: Marks, strengths: Strengths, rivals: Sequence[int], luck: float | None
) -> float:
    """The evidence that a key is wrong, in standard errors, or 0 where it falls short.

    `rivals` gave the commonest wrong answer. On a question that is merely hard they are a minority,
    and weaker than the rest; with a wrong key they are most of the class, and stronger. A log
    does not say what was answered, so there the class must do worse than `luck` would.
    """
    by_score, count = marks.by_item[item], marks.items[item].answers
    right = len(by_score.get(1.0, ()))
    usual: float | None = 0.5
    if not rivals:
        rivals = [student for score in by_score if score < 1 for student in by_score[score]]
        usual = 1 - luck if luck else None
    if count < FEWEST_ANSWERS or len(rivals) <= right:
        return 0.0
    excess = (len(rivals) - count * usual) / sqrt(count * usual * (1 - usual)) if usual else 0.0
    doubt = (excess + strengths.attraction(item, set(rivals))) / sqrt(2)
    return doubt if doubt > DOUBT else 0.0


def find_dead_options(picks: Mapping[int, int], wrong: Sequence[int]) -> list[int]:
    """Those of the `wrong` options that even the students who miss the question pass over."""
    misses = sum(picks.get(option, 0) for option in wrong)
    if not misses:
        return []
    least = DEAD_SHARE / len(wrong)
    return [
        option for option in wrong if wilson(picks.get(option, 0) / misses, misses).high < least
    ]
