"""The next-answer models and the ways to fit BKT, by name. Each loads its libraries when used."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from learners.tracing import bkt, pfa
from learners.tracing.data import Predict, Response
from learners.tracing.mastery import Tracer
from textbook.errors import Refusal

BACKENDS = ("em", "pybkt")


def fit_bkt(responses: Sequence[Response], backend: str = "em") -> Tracer:
    if backend not in BACKENDS:
        raise Refusal(f"There is no backend “{backend}”. Choose from {', '.join(BACKENDS)}.")
    return import_module(f"learners.tracing.{backend}").fit(responses)


def predict_bkt(tracer: Tracer, responses: Sequence[Response]) -> list[float]:
    """Standard BKT. A question on several concepts gets the mean of their chances."""
    states: dict[tuple[str, str], float] = {}
    chances = []
    for response in responses:
        total = 0.0
        for concept in response.skills:
            parameters = tracer.parameters(concept)
            known = states.get((response.student, concept), parameters.prior)
            total += bkt.chance_right(known, parameters)
            known = bkt.posterior(known, response.score, parameters)
            states[response.student, concept] = bkt.after_practice(known, parameters)
        chances.append(total / len(response.skills))
    return chances


def _reread(responses: Sequence[Response]) -> Predict:
    from learners.tracing import predictor

    return predictor.fit(responses, partial(predict_bkt, fit_bkt(responses)))


def _difficulty(responses: Sequence[Response]) -> Predict:
    from learners.tracing import predictor

    return predictor.fit_difficulty(responses)


MODELS: dict[str, Callable[[Sequence[Response]], Predict]] = {
    "reread": _reread,
    "difficulty": _difficulty,
    "pfa": lambda responses: pfa.fit(responses).predict,
    "bkt": lambda responses: partial(predict_bkt, fit_bkt(responses)),
    "pybkt": lambda responses: partial(predict_bkt, fit_bkt(responses, "pybkt")),
}
