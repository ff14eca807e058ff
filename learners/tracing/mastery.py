"""The mastery that people see: states and one answer in, new states out.

Each concept and each section is traced by BKT. A question on one concept is one plain BKT step,
except that a right answer never lowers mastery and a wrong one never raises it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import prod
from typing import Literal, NamedTuple

from learners.tracing import bkt

Level = Literal["unknown", "weak", "growing", "mastered"]

MASTERED = 0.9
UNSURE = 0.5  # below it a skill is weak, and time alone takes none below it
CERTAINTY = 0.995  # no state goes past it, so that the next answers still count
ENOUGH_SUPPORT = 0.75
POOLED_SUPPORT = 0.4  # what an answer on a section is worth for a concept that it did not need
MEMORY = 45 * 86_400  # seconds; each right answer makes a skill last this much longer


def section_skill(section: str) -> str:
    """The key of a section's pooled state. Any other key is a concept's."""
    return f"§{section}"


class State(NamedTuple):
    """What one student's first attempts say about one skill: a concept, or a whole section."""

    known: float
    answers: int
    right: float  # the sum of their scores
    at: float  # the time of the last one, in seconds since 1970
    support: float = 1.0  # the answers again, each counted by how much it needed the skill
    sole: str = ""  # the question behind all of `right`, while there is only one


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
    def sections(self) -> dict[str, float]:
        """How much the question needs each section: its own fully, others for their concepts."""
        weights: dict[str, float] = {}
        for need in self.needs:
            if need.section:
                weights[need.section] = max(need.weight, weights.get(need.section, 0.0))
        return weights | ({self.section: 1.0} if self.section else {})

    @property
    def skills(self) -> set[str]:
        """The keys of every state that `observe` reads or writes for this answer."""
        return {need.concept for need in self.needs} | set(map(section_skill, self.sections))


@dataclass(frozen=True, slots=True)
class Tracer:
    """A course's BKT parameters: those fitted for a concept, else the shared ones."""

    shared: bkt.Parameters = field(default_factory=bkt.Parameters)
    fitted: Mapping[str, bkt.Parameters] = field(default_factory=dict)

    def parameters(self, skill: str) -> bkt.Parameters:
        return self.fitted.get(skill, self.shared)

    def start(self, skill: str) -> State:
        """The state of a skill before any answer."""
        return State(_within(self.parameters(skill).prior), 0, 0.0, 0.0, support=0.0)


def observe(states: Mapping[str, State], evidence: Evidence, tracer: Tracer) -> dict[str, State]:
    """The states that this answer changes."""
    return _observe_concepts(states, evidence, tracer) | _observe_sections(states, evidence, tracer)


def replay(history: Iterable[Evidence], tracer: Tracer) -> dict[str, State]:
    states: dict[str, State] = {}
    for evidence in history:
        states |= observe(states, evidence, tracer)
    return states


def concept_state(states: Mapping[str, State], concept: str, section: str | None) -> State | None:
    """A concept's own state or, until it has one, what the section that teaches it suggests."""
    if concept in states or not section:
        return states.get(concept)
    pooled = states.get(section_skill(section))
    return suggested_state(pooled) if pooled else None


def suggested_state(pooled: State) -> State:
    """What a section's state suggests of each concept that it teaches."""
    support = min(POOLED_SUPPORT * pooled.support, 1.0)
    return State(0.1 + 0.8 * pooled.known, 0, 0.0, pooled.at, support)


def shown_state(
    states: Mapping[str, State], concept: str, section: str, now: float
) -> State | None:
    """For a student to see: its section speaks for a concept until its own answers give a level."""
    own, skill = states.get(concept), section_skill(section)
    if level(own, now) != "unknown" or skill not in states:
        return own
    suggested = suggested_state(states[skill])
    return own if own and level(suggested, now) == "unknown" else suggested


def known_at(state: State, now: float) -> float:
    """`known`, faded by the time since the last answer: fast at first, and slower with practice."""
    if state.known <= UNSURE or now <= state.at:
        return state.known
    retained = (1 + (now - state.at) / (MEMORY * (1 + state.right))) ** -0.5
    return UNSURE + (state.known - UNSURE) * retained


def level(state: State | None, now: float) -> Level:
    """How a state reads in plain words at the time `now`."""
    if state is None or state.support < ENOUGH_SUPPORT:
        return "unknown"
    known = known_at(state, now)
    if known >= MASTERED and state.right >= 2 and not state.sole:
        return "mastered"
    return "growing" if known >= UNSURE else "weak"


def fading(state: State | None, now: float) -> bool:
    """Whether a skill was mastered at its last answer, and time has since worn that away."""
    return state is not None and level(state, state.at) == "mastered" != level(state, now)


def _observe_sections(
    states: Mapping[str, State], evidence: Evidence, tracer: Tracer
) -> dict[str, State]:
    """Sections are learned apart, so a gap in any other one may explain a wrong answer."""
    weights = {section_skill(section): weight for section, weight in evidence.sections.items()}
    before = {skill: states.get(skill) or tracer.start(skill) for skill in weights}
    ready = {skill: _ready(before[skill], weights[skill], evidence.at) for skill in weights}
    changed = {}
    for skill, state in before.items():
        rest = prod(chance for other, chance in ready.items() if other != skill)
        changed[skill] = _step(state, weights[skill], rest, evidence, tracer.parameters(skill))
    return changed


def _observe_concepts(
    states: Mapping[str, State], evidence: Evidence, tracer: Tracer
) -> dict[str, State]:
    """One question's concepts tend to be learned together, so only a weaker one takes blame off."""
    weights = {need.concept: need.weight for need in evidence.needs}
    before = {
        need.concept: concept_state(states, need.concept, need.section)
        or tracer.start(need.concept)
        for need in evidence.needs
    }
    ready = {skill: _ready(before[skill], weights[skill], evidence.at) for skill in weights}
    weakest = min(ready.values(), default=1.0)
    return {
        skill: _step(
            state, weights[skill], weakest / ready[skill], evidence, tracer.parameters(skill)
        )
        for skill, state in before.items()
    }


def _ready(state: State, weight: float, now: float) -> float:
    """The chance that a skill is no obstacle: it is known, or not needed after all."""
    return 1 - weight * (1 - _current(state, now))


def _current(state: State, now: float) -> float:
    return known_at(state, now) if state.support else state.known


def _step(
    state: State, weight: float, rest: float, evidence: Evidence, parameters: bkt.Parameters
) -> State:
    """One skill after one answer. `rest` is the chance that nothing else was in the way.

    A partial score mixes the states that a right and a wrong answer would give.
    """
    known = _current(state, evidence.at)
    guess, gain = guess_and_gain(parameters, evidence.luck)
    gain *= rest
    if_known, if_not = guess + gain, guess + gain * (1 - weight)
    right = known * if_known + (1 - known) * if_not

    after_right = known * if_known / right
    after_right += weight * (bkt.after_practice(after_right, parameters) - after_right)
    after_wrong = known * (1 - if_known) / (1 - right)
    score = evidence.score
    mixed = score * max(after_right, state.known) + (1 - score) * after_wrong

    sole = state.sole
    if score > 0:
        sole = evidence.question if state.right == 0 or sole == evidence.question else ""
    return State(
        known=_within(mixed),
        answers=state.answers + 1,
        right=state.right + score,
        at=max(state.at, evidence.at),
        support=state.support + weight,
        sole=sole,
    )


def guess_and_gain(parameters: bkt.Parameters, luck: float | None = None) -> tuple[float, float]:
    """The chance of being right without knowing, and what knowing adds, which is always some."""
    guess = min(max(parameters.guess, luck or 0.0, 0.01), 0.5)
    return guess, 1 - min(max(parameters.slip, 0.01), 0.45) - guess


def _within(known: float) -> float:
    return min(max(known, 1 - CERTAINTY), CERTAINTY)
