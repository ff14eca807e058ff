"""Why a reading is on a student's list, in plain words. Odd-numbered parts name concepts."""

from learners.tracing.mastery import State, section_skill
from recommender.ranking.data import Reading
from recommender.ranking.student import Claim, Student

PINNED = ("Your instructor chose this reading for the question.",)
SIMILAR = ("This section uses many of the question's words.",)
_CHOSEN = "The answer that you chose is about "
_EXPLAINED = ", which is explained here."


def explain(reading: Reading, claim: Claim, student: Student) -> tuple[str, ...]:
    """The largest part of the claim, with the student's record where that shows a gap."""
    mistake = student.mistake(reading)
    if mistake and claim.mistaken == max(claim):
        return (_CHOSEN, mistake.name, _EXPLAINED)
    answering = claim.answers >= claim.supports
    if answering and reading.answers < 0.5:
        return ("This passage is close to what the question asks.",)
    *parts, last = _need(reading, answering, student)
    if mistake:
        return (*parts, f"{last} {_CHOSEN}", mistake.name, ", which this section also explains.")
    return (*parts, last)


def _need(reading: Reading, answering: bool, student: Student) -> tuple[str, ...]:
    for concept in reading.concepts:
        if record := _record(student.states.get(concept.key)):
            return (f"{record} on ", concept.name, _EXPLAINED)
    record = _record(student.states.get(section_skill(reading.section)))
    more = f" {record} that draw on this section." if record else ""
    if not reading.concepts:
        covers = "This passage covers what the question asks."
        return ((covers if answering else "The question may build on this passage.") + more,)
    opening = "The question is about " if answering else "The question builds on "
    return (opening, reading.concepts[0].name, _EXPLAINED + more)


def _record(state: State | None) -> str:
    """Nothing, unless there are several answers and a good share of them were wrong."""
    missed = round(state.answers - state.right) if state else 0
    if state is None or state.answers < 2 or missed * 3 < state.answers:
        return ""
    return f"You missed {missed} of {state.answers} questions"
