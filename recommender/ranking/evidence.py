"""What an answer to a question says about mastery, alike on the site and in experiments."""

from math import factorial

from learners.tracing.mastery import Need
from textbook.concepts.data import Annotation
from textbook.formats.data import Question


def needs(annotation: Annotation, question_key: str) -> tuple[Need, ...]:
    """The concepts that a question needs, each with the section that teaches it."""
    return tuple(
        Need(concept, weight, annotation.concepts[concept].section or None)
        for concept, weight in annotation.questions.get(question_key, {}).items()
        if concept in annotation.concepts and weight > 0
    )


def luck(question: Question) -> float | None:
    """The chance of a blind guess being right, for the kinds that show all possible answers."""
    options = len(question.options)
    if options < 2:
        return None
    match question.kind:
        case "choice" | "truefalse":
            return sum(max(option.weight, 0.0) for option in question.options) / options
        case "multiple":
            return 1 / (2**options - 1)
        case "matching" | "ordering":
            return 1 / factorial(options)
    return None
