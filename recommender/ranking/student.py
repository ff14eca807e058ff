"""How much one student stands to gain from each reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from learners.tracing.mastery import (
    Level,
    State,
    Tracer,
    guess_and_gain,
    known_at,
    level,
    section_skill,
)
from recommender.ranking.data import NamedConcept, Reading

MISTAKEN = 0.15  # the chance that picking a wrong option shows a need for what that option names
FAINT = 0.001  # an answering section that is this much less likely than another is padding
SLIGHT = 0.02  # and so is any other reading with a smaller chance than this


class Claim(NamedTuple):
    """The chances that a section holds the student's gap, for each of three reasons."""

    answers: float  # it answers the question
    supports: float  # it teaches something that the question builds on
    mistaken: float  # it teaches what the chosen wrong option names

    @property
    def total(self) -> float:
        return 1 - (1 - self.answers) * (1 - self.supports) * (1 - self.mistaken)


@dataclass(frozen=True, slots=True)
class Student:
    """Someone who has just answered wrongly."""

    states: Mapping[str, State]
    before: Mapping[str, State]  # the states without that answer
    tracer: Tracer
    chosen: Sequence[int]
    now: float

    def weigh(self, readings: Sequence[Reading]) -> list[Claim]:
        """By Bayes' rule, the chance that each is needed and not known, given the wrong answer."""
        gaps = self._gaps(readings)
        needs = [self._need(reading) for reading in readings]
        ready = prod(1 - need.total * gap for need, gap in zip(needs, gaps, strict=True))
        guess, gain = guess_and_gain(self.tracer.shared)
        surprise = (1 - guess) / (1 - guess - gain * ready)
        return [
            Claim(*(part * gap * surprise for part in need))
            for need, gap in zip(needs, gaps, strict=True)
        ]

    def mistake(self, reading: Reading) -> NamedConcept | None:
        """What a chosen wrong option names, if the reading teaches it."""
        return next(
            (concept for option, concept in reading.mistaken if option in self.chosen), None
        )

    def is_worth(self, reading: Reading, claim: Claim, likeliest: float) -> bool:
        """Whether a reading that is not the best one still earns a place.

        `likeliest` is the highest `answers` of any: 1 if the question's section is known.
        """
        if reading.answers >= 0.5:
            return True  # even after a slip, the student wants to see the answer
        if self._level(reading.section) == "mastered":
            return False
        if claim.answers < SLIGHT and "weak" in map(self._level, reading.builds_on):
            return False
        return claim.total >= SLIGHT or (likeliest < 1 and reading.answers >= FAINT * likeliest)

    def _need(self, reading: Reading) -> Claim:
        """A prerequisite counts only where answers bear on it, and until it is mastered."""
        if reading.concepts:
            states = [self.states.get(concept.key) for concept in reading.concepts]
            seen = any(states) or section_skill(reading.section) in self.states
            doubted = seen and any(level(state, self.now) != "mastered" for state in states)
        else:
            state = self.states.get(section_skill(reading.section))
            doubted = state is not None and state.right < state.answers
        supports = reading.supports * doubted * (1 - reading.answers)
        return Claim(reading.answers, supports, MISTAKEN * (self.mistake(reading) is not None))

    def _gaps(self, readings: Sequence[Reading]) -> list[float]:
        """Before this answer. Someone who knows most sections likely knows an untried one too."""
        prior = self.tracer.start("").known
        states = [self.states.get(section_skill(reading.section)) for reading in readings]
        earlier = [self.before.get(section_skill(reading.section)) for reading in readings]
        known = [known_at(state, self.now) if state else prior for state in earlier]
        tried = [k for k, s in zip(known, states, strict=True) if s and s.answers > 1]
        usual = (sum(tried) + 2 * prior) / (len(tried) + 2)
        lift = usual / (1 - usual) * (1 - prior) / prior
        return [(1 - k) / (1 - k + k * lift) for k in known]

    def _level(self, section: str) -> Level:
        return level(self.states.get(section_skill(section)), self.now)
