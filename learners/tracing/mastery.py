"""The mastery that people see: states and one answer in, new states out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from learners.tracing import bkt

Level = Literal["unknown", "weak", "growing", "mastered"]


def section_skill(section: str) -> str:
    """The key of a section's pooled state. Any other key is a concept's."""
    return f"§{section}"


@dataclass(frozen=True, slots=True)
class State:
    """What one student's first attempts say about one skill: a concept, or a whole section."""

    known: float
    answers: int
    right: float  # the sum of their scores
    at: float  # the time of the last one, in seconds since 1970


@dataclass(frozen=True, slots=True)
class Need:
    """A concept that a question needs, how much (up to 1), and the section that teaches it."""

    concept: str
    weight: float
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """One student's first attempt at one question."""

    question: str
    section: str | None
    needs: tuple[Need, ...]
    score: float
    at: float = 0.0
    luck: float | None = None  # the chance of a blind guess being right, where the kind tells

    @property
    def skills(self) -> set[str]:
        """The keys of every state that `observe` reads or writes for this answer."""
        sections = {self.section, *(need.section for need in self.needs)}
        return {need.concept for need in self.needs} | {section_skill(s) for s in sections if s}


@dataclass(frozen=True, slots=True)
class Tracer:
    """A course's BKT parameters: those fitted for a concept, else the shared ones."""

    shared: bkt.Parameters = field(default_factory=bkt.Parameters)
    fitted: Mapping[str, bkt.Parameters] = field(default_factory=dict)

    def parameters(self, skill: str) -> bkt.Parameters:
        return self.fitted.get(skill, self.shared)


def observe(states: Mapping[str, State], evidence: Evidence, tracer: Tracer) -> dict[str, State]:
    """The states that this answer changes."""
    skills = [need.concept for need in evidence.needs]
    if evidence.section:
        skills.append(section_skill(evidence.section))
    changed = {}
    for skill in skills:
        parameters = tracer.parameters(skill)
        state = states.get(skill) or State(parameters.prior, 0, 0.0, evidence.at)
        known = bkt.posterior(state.known, evidence.score, parameters)
        if evidence.score >= 0.5:
            known = bkt.after_practice(known, parameters)
        changed[skill] = State(known, state.answers + 1, state.right + evidence.score, evidence.at)
    return changed


def replay(history: Iterable[Evidence], tracer: Tracer) -> dict[str, State]:
    states: dict[str, State] = {}
    for evidence in history:
        states |= observe(states, evidence, tracer)
    return states


def level(state: State | None, now: float) -> Level:
    """How a state reads in plain words at the time `now`."""
    if state is None or state.answers == 0:
        return "unknown"
    if state.known >= 0.9 and state.answers >= 2:
        return "mastered"
    return "growing" if state.known >= 0.5 else "weak"
