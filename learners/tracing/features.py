"""What is known about each answer before it is given, as numbers for the predictor.

A row's features rest on the training students, on its own question, and on `decayed_sums`, which
sees only the same student's earlier rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from learners.tracing.data import Response
from learners.tracing.effects import Effects, Term
from learners.tracing.sequences import (
    Floats,
    Integers,
    Practice,
    decayed_sums,
    encode,
    pair,
    positions,
)

STUDENT_DECAYS = (0.0, 0.6, 0.9, 0.98, 1.0)
CONCEPT_DECAYS = (0.0, 0.5, 0.85, 1.0)
LAST, ALL = 0, -1  # the decays that keep the last answer alone, and every answer in full
RIGHT, WRONG, SURPRISE, VARIANCE = range(4)  # the quantities that are summed


@dataclass(slots=True)
class Features:
    """The first call of `describe` is given the training students, and learns from them."""

    questions: dict[str, int] = field(default_factory=dict)
    topics: dict[tuple[str, ...], int] = field(default_factory=dict)  # whole sets of concepts
    effects: dict[str, Effects] = field(default_factory=dict)

    def describe(self, responses: Sequence[Response]) -> Floats:
        score = np.array([response.score for response in responses], dtype=float)
        student = encode((response.student for response in responses), {})
        question = encode((response.question for response in responses), self.questions)
        topic = encode((response.concepts for response in responses), self.topics)

        def effects(name: str, terms: list[Term], offset: Floats) -> Floats:
            if name in self.effects:
                return self.effects[name].of(terms)
            self.effects[name], held_out = Effects.fit(terms, offset, score, student)
            return held_out

        difficulty = [Term(topic, 2.0), Term(question, 1.0)]
        ease = effects("alone", difficulty, np.zeros_like(score))
        expected = expit(ease.sum(axis=1))
        outcome = np.column_stack([score, 1 - score, score - expected, expected * (1 - expected)])
        overall = decayed_sums(student, outcome, STUDENT_DECAYS)
        on_concepts = _concept_sums(Practice.of(responses), outcome)
        on_question = decayed_sums(pair(student, question), outcome[:, :2], (0.0, 1.0))

        ability = (_form(overall)[:, -2] + _form(on_concepts)[:, -2]) / 2
        was_right = overall[:, RIGHT, LAST] >= 0.5
        terms = [
            *difficulty,
            Term(topic, 4.0, ability),
            Term(question, 4.0, ability),
            Term(pair(topic, _previous(student, topic) * 2 + was_right), 4.0),
            Term(pair(question, _previous(student, question) * 2 + was_right), 2.0),
        ]
        return np.column_stack(
            [
                ease,
                effects("given ability", terms, ability).cumsum(axis=1) + ability[:, None],
                *(_form(sums) for sums in (overall, on_concepts)),
                *(_counts(sums) for sums in (overall, on_concepts, on_question)),
                _time_away(student, topic),
            ]
        )


def _concept_sums(practice: Practice, outcome: Floats) -> Floats:
    """`decayed_sums` for each of a row's concepts, averaged."""
    sequences = pair(practice.student, practice.concept)
    sums = decayed_sums(sequences, outcome[practice.row], CONCEPT_DECAYS)
    shares = 1 / np.bincount(practice.row)[practice.row]
    means = csr_array((shares, (practice.row, np.arange(len(sums)))))
    return (means @ sums.reshape(len(sums), -1)).reshape(*outcome.shape, -1)


def _form(sums: Floats) -> Floats:
    """How much better than the class the student did on the same questions, in log-odds."""
    return sums[:, SURPRISE] / (sums[:, VARIANCE] + 1)


def _counts(sums: Floats) -> Floats:
    return np.log1p(sums[:, [RIGHT, WRONG]][..., [LAST, ALL]]).reshape(len(sums), 4)


def _previous(groups: Integers, codes: Integers) -> Integers:
    """One more than the code of the group's previous row; 0 for its first."""
    order = np.argsort(groups, kind="stable")
    previous = np.zeros_like(codes)
    previous[order[1:]] = (codes[order[:-1]] + 1) * (np.diff(groups[order]) == 0)
    return previous


def _time_away(student: Integers, topic: Integers) -> Floats:
    """How many answers ago the student last met the topic, on a log scale; 0 if never."""
    order = np.argsort(student, kind="stable")
    count = np.empty_like(student)
    count[order] = positions(student[order])
    last = _previous(pair(student, topic), count)
    return np.log1p(count + 1 - last) * (last > 0)
