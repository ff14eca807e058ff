"""How much one student stands to gain from each reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from learners.tracing.mastery import Level, State, Tracer, known_at, level, section_skill
from recommender.ranking.data import Reading, Topic

MISTAKEN = 0.2  # the chance that picking a wrong option shows a need for what that option names
FAINT = 0.002  # an answering section that is this much less likely than the best is padding
SLIGHT = 0.03  # and so is a gap with a smaller chance than this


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
    tracer: Tracer
    chosen: Sequence[int]
    now: float

    def weigh(self, reading: Reading) -> Claim:
        """A prerequisite counts only where some answer bears on it, and until it is mastered."""
        state = self.states.get(section_skill(reading.section))
        gap = 1 - (known_at(state, self.now) if state else self.tracer.shared.prior)
        topics = [self.states.get(topic.key) for topic in reading.topics]
        doubted = (state or any(topics)) and any(level(t, self.now) != "mastered" for t in topics)
        mistaken = self.mistake(reading) is not None
        return Claim(
            reading.answers * gap, reading.supports * gap * bool(doubted), MISTAKEN * gap * mistaken
        )

    def mistake(self, reading: Reading) -> Topic | None:
        """What a chosen wrong option names, if the reading teaches it."""
        return next((topic for option, topic in reading.mistaken if option in self.chosen), None)

    def is_worth(self, reading: Reading, claim: Claim, best: float) -> bool:
        """Whether a reading that is not the best one still earns a place."""
        if self._level(reading.section) == "mastered":
            return False
        if claim.answers < SLIGHT and "weak" in map(self._level, reading.builds_on):
            return False
        return claim.total >= SLIGHT or claim.answers >= FAINT * best

    def _level(self, section: str) -> Level:
        return level(self.states.get(section_skill(section)), self.now)
