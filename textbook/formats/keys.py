"""The options that stand for a book's answer keys."""

import re
from decimal import Decimal

from textbook.formats.data import Option, QuestionKind

BLANK = re.compile(r"_{3,}")


def picked(choices: list[tuple[str, bool]]) -> tuple[QuestionKind, list[Option]]:
    """From each option's HTML and whether it is right. Picking them all scores nothing."""
    right = sum(is_right for _, is_right in choices)
    if right == 1:
        return "choice", [Option("", html, float(is_right)) for html, is_right in choices]
    wrong = len(choices) - right
    return "multiple", [
        Option("", html, 1 / right if is_right else -1 / wrong) for html, is_right in choices
    ]


def true_or_false(truth: bool) -> list[Option]:
    return [Option("True", weight=float(truth)), Option("False", weight=float(not truth))]


def within(text: str, low: Decimal, high: Decimal) -> Option:
    return Option(text, weight=1, low=float(low), high=float(high))
