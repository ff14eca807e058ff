"""From what a form or a program sends to what the answer log keeps, and back.

The log keeps a list whose meaning does not depend on the layout:

    choice, truefalse, multiple   the indexes of the picked options
    ordering                      the indexes of all options, in the student's order
    matching                      the chosen partner's text for each option that has text
    short, numeric, open          the typed text of each blank
"""

from collections.abc import Sequence
from typing import Any

from learners.grading.layout import Layout
from learners.grading.numbers import read_number
from textbook.errors import Refusal
from textbook.formats.data import Question

Given = list[Any]

LONGEST_BLANK = 500
LONGEST_ESSAY = 20_000


def read_submission(question: Question, layout: Layout, values: Sequence[str]) -> Given:
    """Refuses what cannot be graded, so that no attempt is spent on it."""
    if layout.blanks:
        return _read_typed(question, layout, values)
    if question.kind == "matching":
        if len(values) != len(layout.options) or not all(values):
            raise Refusal("Choose a match for each item.")
        return _look_up(layout.partners, values)
    picked = _look_up(layout.options, values)
    if question.kind == "ordering":
        if sorted(picked) != sorted(layout.options):
            raise Refusal("Put every item in order, each one once.")
        return picked
    if not picked:
        raise Refusal("Choose an answer first.")
    if question.kind != "multiple" and len(picked) > 1:
        raise Refusal("Choose one answer only.")
    return sorted(set(picked))


def write_submission(question: Question, layout: Layout, given: Given) -> list[str]:
    """The values that `read_submission` reads as `given`."""
    if layout.blanks:
        return list(given)
    shown: Sequence[Any] = layout.partners if question.kind == "matching" else layout.options
    return [str(shown.index(part)) for part in given]


def _read_typed(question: Question, layout: Layout, values: Sequence[str]) -> Given:
    if len(values) != layout.blanks or not all(value.strip() for value in values):
        raise Refusal("Fill in every blank." if layout.blanks > 1 else "Type an answer first.")
    longest = LONGEST_ESSAY if question.kind == "open" else LONGEST_BLANK
    if any(len(value) > longest for value in values):
        raise Refusal(f"That answer is too long. The limit is {longest:,} characters.")
    if any("\0" in value for value in values):
        raise Refusal("That answer holds a character that is not text.")
    if question.kind == "numeric":
        read_number(values[0])
    return list(values)


def _look_up(shown: Sequence[Any], values: Sequence[str]) -> Given:
    by_place = {str(place): part for place, part in enumerate(shown)}
    if not all(value in by_place for value in values):
        raise Refusal("That is not one of the options.")
    return [by_place[value] for value in values]
