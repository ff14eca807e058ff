"""Shares and differences, with how far the evidence pins them down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, lgamma, log, sqrt
from statistics import fmean, variance

Z95 = 1.959964
FEWEST_TO_COMPARE = 5


@dataclass(frozen=True, slots=True)
class Interval:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Tally:
    answers: int = 0
    right: float = 0.0  # the sum of their scores

    @classmethod
    def of(cls, scores: Sequence[float]) -> "Tally":
        return cls(len(scores), sum(scores))

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        listed = list(tallies)
        return cls(sum(t.answers for t in listed), sum(t.right for t in listed))

    @property
    def share(self) -> float | None:
        return self.right / self.answers if self.answers else None

    @property
    def interval(self) -> Interval | None:
        return wilson(self.right / self.answers, self.answers) if self.answers else None


def wilson(share: float, count: float, z: float = Z95) -> Interval:
    """Wilson's score interval, which stays sound for few answers and for shares near 0 or 1."""
    pull = z * z / count
    centre = (share + pull / 2) / (1 + pull)
    reach = z * sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    return Interval(share, max(centre - reach, 0.0), min(centre + reach, 1.0))


def chance_of_at_most(right: int, tries: int, chance: float) -> float:
    """The lower tail of the binomial distribution, for a `chance` strictly between 0 and 1."""
    return sum(
        exp(
            lgamma(tries + 1)
            - lgamma(hits + 1)
            - lgamma(tries - hits + 1)
            + hits * log(chance)
            + (tries - hits) * log(1 - chance)
        )
        for hits in range(right + 1)
    )


def compare_shares(first: Sequence[float], second: Sequence[float]) -> Interval | None:
    """Welch's 95% interval for the first mean less the second, given one share for each student.

    A 0 and a 1 join each side's variance, or a few students who agree would look like certainty.
    """
    sides = (first, second)
    if min(map(len, sides)) < FEWEST_TO_COMPARE:
        return None
    errors = [variance([*side, 0.0, 1.0]) / len(side) for side in sides]
    freedom = sum(errors) ** 2 / sum(
        error**2 / (len(side) - 1) for error, side in zip(errors, sides, strict=True)
    )
    difference, reach = fmean(first) - fmean(second), _t95(freedom) * sqrt(sum(errors))
    return Interval(difference, max(difference - reach, -1.0), min(difference + reach, 1.0))


def _t95(freedom: float) -> float:
    """Student's quantile by Fisher's expansion, within 0.01 from four degrees of freedom on."""
    z = Z95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
