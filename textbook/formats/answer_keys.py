"""The options that stand for a question's answer key."""

import re
from decimal import Decimal

from textbook.formats.data import Option, QuestionKind

BLANK = re.compile(r"_{3,}")
BUILDS_ON_LAST = re.compile(r"\b(previous|preceding) (exercise|question|problem)\b", re.I)


def picked(choices: list[tuple[str, bool]]) -> tuple[QuestionKind, list[Option]]:
    """From each option's HTML and whether it is right."""
    right = sum(is_right for _, is_right in choices)
    options = [Option("", html, 1 / right if is_right else 0.0) for html, is_right in choices]
    return "choice" if right == 1 else "multiple", options


def true_or_false(truth: bool, if_true: str = "", if_false: str = "") -> list[Option]:
    return [
        Option("True", weight=float(truth), feedback=if_true),
        Option("False", weight=float(not truth), feedback=if_false),
    ]


def within(text: str, low: Decimal, high: Decimal) -> Option:
    return Option(text, weight=1, low=float(low), high=float(high))
