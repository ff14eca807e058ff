"""Bayesian knowledge tracing, one step at a time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Parameters:
    """The chances that describe one concept. The defaults serve a course with no answers yet."""

    prior: float = 0.5
    learn: float = 0.1
    guess: float = 0.25
    slip: float = 0.1
    forget: float = 0.0


def chance_right(known: float, parameters: Parameters) -> float:
    return known * (1 - parameters.slip) + (1 - known) * parameters.guess


def posterior(known: float, score: float, parameters: Parameters) -> float:
    """The chance that the concept was known. A partial score mixes the two outcomes."""
    right = chance_right(known, parameters)
    if_right = known * (1 - parameters.slip) / right
    if_wrong = known * parameters.slip / (1 - right)
    return score * if_right + (1 - score) * if_wrong


def after_practice(known: float, parameters: Parameters) -> float:
    return known * (1 - parameters.forget) + (1 - known) * parameters.learn
