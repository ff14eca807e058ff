"""An answer's score, from 0 to 1."""

import math
import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from learners.grading.numbers import read_number
from learners.grading.phrases import is_accepted
from learners.grading.submissions import Given
from textbook.formats.data import Option, Question
from textbook.pairing import Pairing

_TELLING = re.compile(r"[-−]?\d+|\b(?:not|never|except)\b")
_PICKED = {"choice", "truefalse", "multiple"}


def grade(question: Question, given: Given) -> float | None:
    """None for an open question, which no key can grade."""
    match question.kind:
        case "open":
            return None
        case "matching":
            partners = [option.partner for option in question.options if option.text]
            score = sum(a == b for a, b in zip(partners, given, strict=True)) / len(partners)
        case "ordering":  # the share of neighbours that belong together
            texts = [option.text for option in question.options]
            neighbours = set(pairwise(texts))
            hits = [(texts[a], texts[b]) in neighbours for a, b in pairwise(given)]
            score = sum(hits) / len(hits) if hits else 1.0
        case "short":
            score = sum(option.weight for option in find_chosen(question, given)) / len(given)
        case _:
            chosen = find_chosen(question, given)
            score = sum(option.weight for option in chosen)
            if question.kind == "multiple":  # or ticking every box would earn full marks
                score -= sum(option.weight == 0 for option in chosen) / len(question.right_answers)
    return min(max(round(score, 3), 0.0), 1.0) if score < 0.995 else 1.0


def find_chosen(question: Question, given: Given) -> list[Option]:
    """The options that an answer picked, or the best that each typed blank fits."""
    if question.kind in _PICKED:
        return [question.options[index] for index in given]
    fitting = []
    if question.kind == "numeric":
        number = read_number(given[0])
        fitting = [[option for option in question.options if _is_within(number, option)]]
    if question.kind == "short":
        fitting = [
            [o for o in question.options if o.blank == blank and is_accepted(typed, o)]
            for blank, typed in enumerate(given)
        ]
    return _pick_best(fitting)


def _pick_best(blanks: Iterable[Iterable[Option]]) -> list[Option]:
    picked: list[Option] = []
    for options in blanks:
        free = [o for o in options if not (o.once and any(o.text == p.text for p in picked))]
        picked += sorted(free, key=lambda option: -option.weight)[:1]
    return picked


def find_right_answer(question: Question) -> Given:
    """An answer that earns the best score."""
    options = question.options
    match question.kind:
        case "open":
            return []
        case "matching":
            return [option.partner for option in options if option.text]
        case "ordering":
            return list(range(len(options)))
        case "multiple":
            return [index for index, option in enumerate(options) if option.weight > 0]
        case "short" | "numeric":
            blanks = groupby(sorted(options, key=lambda o: o.blank), lambda o: o.blank)
            return [option.text for option in _pick_best(accepted for _, accepted in blanks)]
    return [max(range(len(options)), key=lambda index: options[index].weight)]


def _is_within(number: float, option: Option) -> bool:
    low = -math.inf if option.low is None else option.low
    high = math.inf if option.high is None else option.high
    at_an_end = any(math.isclose(number, end, rel_tol=1e-12) for end in (low, high))
    return low <= number <= high or at_an_end


def regrade(answered: Question, given: Given, current: Question) -> float | None:
    """The score by the current key, or by the answered one where the answer no longer fits."""
    carried = carry_over(answered, given, current)
    return grade(answered, given) if carried is None else grade(current, carried)


def _asks_the_same(answered: Question, current: Question) -> bool:
    """Other numbers, or a "not", make another question, whose key says nothing of the answer."""
    old, new = answered.text.casefold(), current.text.casefold()
    if old == new:  # even a stem that is only a picture
        return True
    return _TELLING.findall(old) == _TELLING.findall(new) and fuzz.token_set_ratio(old, new) >= 50


def carry_over(answered: Question, given: Given, current: Question) -> Given | None:
    """The same answer to a new wording of the question, if that asks the same and can take it."""
    if not _asks_the_same(answered, current):
        return None
    if answered.kind != current.kind and not {answered.kind, current.kind} <= _PICKED:
        return None
    if answered.options == current.options or current.kind in ("numeric", "open"):
        return given
    if current.kind == "short":
        return given if len(given) == 1 + max(o.blank for o in current.options) else None
    if current.kind == "matching":
        return _carry_matches(answered, given, current)
    successors = _find_successors(answered.options, current.options)
    if not all(index in successors for index in given):
        return None
    if current.kind == "ordering" and len(given) != len(current.options):
        return None
    if current.kind in ("choice", "truefalse") and len(given) > 1:
        return None
    return [successors[index] for index in given]


def _carry_matches(answered: Question, given: Given, current: Question) -> Given | None:
    old, new = (tuple(o for o in question.options if o.text) for question in (answered, current))
    successors = _find_successors(old, new)
    partners = {option.partner for option in current.options}
    if not len(successors) == len(old) == len(new) or not partners.issuperset(given):
        return None
    return [given[index] for index in sorted(successors, key=successors.__getitem__)]


def _find_successors(old: tuple[Option, ...], new: tuple[Option, ...]) -> dict[int, int]:
    """An option stays itself through a mended typo, but not through a changed number."""

    def spelling(option: Option) -> tuple[tuple[str, ...], str]:
        return tuple(re.findall(r"[-−]?\d+", option.text)), option.text.casefold()

    pairing = Pairing(range(len(old)), new)
    pairing.by_equal(lambda i: (old[i].text, old[i].html), lambda o: (o.text, o.html))
    pairing.by_equal(lambda i: old[i].text, lambda o: o.text)
    pairing.by_likeness(lambda i: spelling(old[i]), spelling, 0.85)
    return {before: after for after, before in enumerate(pairing.matches) if before is not None}
