"""New parameters for a course, kept only if they predict students that they were not fitted on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log, sqrt
from statistics import fmean, stdev
from zlib import crc32

from learners.tracing import bkt, mastery
from learners.tracing.data import Response
from learners.tracing.mastery import Evidence, State, Tracer
from learners.tracing.models import fit_bkt

FEWEST_STUDENTS = 3  # on each side
FEWEST_ANSWERS = 50  # on each side
MOST_CHECKED = 20_000  # answers; more would only make the job slower
CLEAR_NEED = 0.5  # an answer says too little about a skill that it needed less


def refit(
    histories: Mapping[str, Sequence[Evidence]], current: Tracer, backend: str = "em"
) -> Tracer | None:
    """A tracer that beats `current` by over a standard error on held-out students, or None."""
    held_out = [history for student, history in histories.items() if _is_held_out(student)]
    fitting = {s: history for s, history in histories.items() if not _is_held_out(s)}
    if not (_enough(held_out) and _enough(fitting.values())):
        return None
    new = fit_bkt(list(_responses(fitting)), backend)
    gains = [_loss(history, current) - _loss(history, new) for history in _some(held_out)]
    return new if fmean(gains) > stdev(gains) / sqrt(len(gains)) else None


def _is_held_out(student: str) -> bool:
    """The same quarter every time, so that `current` was not fitted on them either."""
    return crc32(str(student).encode()) % 4 == 0


def _enough(histories: Iterable[Sequence[Evidence]]) -> bool:
    lengths = [len(history) for history in histories if history]
    return len(lengths) >= FEWEST_STUDENTS and sum(lengths) >= FEWEST_ANSWERS


def _some(histories: Iterable[Sequence[Evidence]]) -> Iterator[Sequence[Evidence]]:
    answers = 0
    for students, history in enumerate(filter(None, histories)):
        if answers >= MOST_CHECKED and students >= FEWEST_STUDENTS:
            return
        answers += len(history)
        yield history


def _responses(histories: Mapping[str, Sequence[Evidence]]) -> Iterator[Response]:
    for student, history in histories.items():
        for evidence in history:
            skills = tuple(s for s, weight in _weights(evidence).items() if weight >= CLEAR_NEED)
            if skills:
                yield Response(student, evidence.question, skills, evidence.score)


def _weights(evidence: Evidence) -> dict[str, float]:
    sections = {mastery.section_skill(key): weight for key, weight in evidence.sections.items()}
    return {need.concept: need.weight for need in evidence.needs} | sections


def _loss(history: Iterable[Evidence], tracer: Tracer) -> float:
    """The log loss of each skill's state, as the site keeps it, on its next answer."""
    states: dict[str, State] = {}
    loss = 0.0
    for evidence in history:
        taught_in = {need.concept: need.section for need in evidence.needs}
        for skill, weight in _weights(evidence).items():
            state = mastery.concept_state(states, skill, taught_in.get(skill))
            known = mastery.known_at(state, evidence.at) if state else tracer.start(skill).known
            right = bkt.chance_right(known, tracer.parameters(skill))
            loss -= weight * (evidence.score * log(right) + (1 - evidence.score) * log(1 - right))
        states |= mastery.observe(states, evidence, tracer)
    return loss
