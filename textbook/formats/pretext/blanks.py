"""The keys of fill-in exercises, in PreTeXt's present markup and in Runestone's older one."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

from lxml.etree import _Element

from textbook.errors import Refusal
from textbook.formats.answer_keys import within
from textbook.formats.data import Option, QuestionKind
from textbook.formats.pretext.prose import Prose

CATCH_ALL = re.compile(r"default|\.[*+]|x|")
COMPUTED = "Its answer is computed or checked by a program."


@dataclass(frozen=True, slots=True)
class Check:
    """One answer that a blank expects, right or wrong."""

    right: bool
    feedback: str = ""
    texts: tuple[str, ...] = ()
    bounds: tuple[Decimal, Decimal] | None = None


def blank_key(exercise: _Element, prose: Prose) -> tuple[QuestionKind, list[Option]]:
    blanks = [_conditions(var, prose) for var in exercise.iterfind("setup/var")]
    blanks = blanks or _evaluations(exercise, prose)
    if not blanks or not all(any(c.right and c.texts for c in checks) for checks in blanks):
        raise Refusal("Its answer is a pattern that cannot be written out.")
    if len(blanks) == 1 and all(check.bounds for check in blanks[0] if check.right):
        return "numeric", [
            replace(within(c.texts[0], *c.bounds), weight=float(c.right), feedback=c.feedback)
            for c in blanks[0]
            if c.bounds
        ]
    return "short", [
        Option(text, weight=float(check.right), feedback=check.feedback, blank=blank)
        for blank, checks in enumerate(blanks)
        for check in checks
        for text in check.texts
    ]


def _conditions(var: _Element, prose: Prose) -> list[Check]:
    """The first condition is the right answer."""
    checks = []
    for place, condition in enumerate(var.iterfind("condition")):
        check = Check(not place, prose.inner(condition.find("feedback")))
        if value := condition.get("number"):
            checks.append(_numeric(check, value, condition))
        else:
            checks.append(_patterned(check, condition.get("string", "")))
    return checks


def _evaluations(exercise: _Element, prose: Prose) -> list[list[Check]]:
    evaluations = [e for e in exercise.iterfind("evaluation/evaluate") if e.get("all") != "yes"]
    by_name = {evaluation.get("name"): evaluation for evaluation in evaluations}
    blanks = []
    for place, blank in enumerate(exercise.iterfind("statement//fillin")):
        if blank.get("ansobj") or blank.get("mode") == "math":
            raise Refusal(COMPUTED)
        own = [by_name[blank.get("name")]] if blank.get("name", "") in by_name else []
        tests = [test for e in own or evaluations[place : place + 1] for test in e.iterfind("test")]
        checks = [_test(test, blank, prose) for test in tests]
        if not any(check.right and check.texts for check in checks):
            checks.insert(0, _stated(Check(True), blank, blank))
        blanks.append(checks)
    return blanks


def _test(test: _Element, blank: _Element, prose: Prose) -> Check:
    check = Check(test.get("correct") == "yes", prose.inner(test.find("feedback")))
    for comparison in test.iterchildren("numcmp", "strcmp"):
        if comparison.get("use-answer") == "yes":
            return _stated(replace(check, right=True), blank, comparison)
        if comparison.tag == "numcmp":
            return _numeric(check, comparison.get("value", ""), comparison)
        if comparison.get("literal") == "yes":
            return replace(check, texts=((comparison.text or "").strip(),))
        return _patterned(check, comparison.text or "")
    if check.right:
        raise Refusal(COMPUTED)
    return check


def _stated(check: Check, blank: _Element, comparison: _Element) -> Check:
    answer = blank.get("answer", "").strip()
    if answer and (blank.get("mode") == "number" or comparison.tag == "numcmp"):
        return _numeric(check, answer, comparison)
    return replace(check, texts=(answer,) if answer else ())


def _numeric(check: Check, value: str, comparison: _Element) -> Check:
    if not value and comparison.get("min"):
        low, high = _number(comparison.get("min", "")), _number(comparison.get("max", ""))
        return replace(check, texts=(f"{low} to {high}",), bounds=(low, high))
    middle, tolerance = _number(value), abs(_number(comparison.get("tolerance", "0")))
    return replace(check, texts=(value,), bounds=(middle - tolerance, middle + tolerance))


def _number(text: str) -> Decimal:
    try:
        number = Decimal(text.strip())
    except InvalidOperation as error:
        raise Refusal(COMPUTED) from error
    if not number.is_finite() or abs(number.adjusted()) > 300:
        raise Refusal(f"Its answer, {text}, is not a usable number.")
    return number


def _patterned(check: Check, pattern: str) -> Check:
    """A regular expression counts where it only lists answers, such as `^(cell|neuron)$`."""
    bare = re.sub(r"^\^?(?:\\s\*|\\b)?|(?:\\s\*|\\b)?(?<!\\)\$?$", "", pattern.strip())
    bare = re.sub(r"\\s[*+]?", " ", re.sub(r"^\((?:\?:)?([^()]*)\)$", r"\1", bare))
    bare = re.sub(r"\[(\w)(\w)\]", lambda m: m[2] if m[1].lower() == m[2].lower() else m[0], bare)
    if not check.right and CATCH_ALL.fullmatch(bare):
        return check
    if re.search(r"[\\\[\]()*+?{}^$]", re.sub(r"\\\W", "", bare)):
        return check
    texts = (re.sub(r"\\(\W)", r"\1", text).strip() for text in re.split(r"(?<!\\)\|", bare))
    return replace(check, texts=tuple(filter(None, texts)))
