"""Why a reading is on a student's list, in plain words. Odd-numbered parts name concepts."""

from collections.abc import Mapping, Sequence

from learners.tracing.mastery import State
from recommender.ranking.data import Reading

PINNED = ("Your instructor chose this reading for the question.",)
SIMILAR = ("This section uses many of the question's words.",)


def explain(
    reading: Reading, states: Mapping[str, State], chosen: Sequence[int]
) -> tuple[str, ...]:
    taught = reading.topics
    for topic in taught:
        state = states.get(topic.key)
        if state and state.answers > 1 and (missed := round(state.answers - state.right)):
            count = f"You missed {missed} of {state.answers} questions on "
            return (count, topic.name, ", which is explained here.")
    for option, topic in reading.mistaken:
        if option in chosen:
            return ("The answer that you chose is about ", topic.name, ", which is explained here.")
    if taught:
        return ("This question needs ", taught[0].name, ", which is explained here.")
    return ("This passage covers what the question asks.",)
