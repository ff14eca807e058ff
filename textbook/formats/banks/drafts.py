"""A question as a reader found it, and the rules that every format's questions then follow."""

import math
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape

from textbook.errors import Refusal
from textbook.formats.data import Option, Question, QuestionKind
from textbook.formats.markup import parse_html, plain_text
from textbook.formats.numbers import number

BLANK = "_____"
GAP = "\ue000"  # stands in a stem for a gap, until `fill_gaps` knows how to show it
MAX_OPTIONS = 200
LETTER_CASE = "marking by letter case"

Gap = tuple[QuestionKind, list[Option]]

_WRAPPED = re.compile(r"<(p|div|span)(?: (?:dir|lang)=\"[\w-]*\")*>((?:(?!</?\1\b).)*)</\1>", re.S)
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")
_VERDICT_WORD = re.compile(
    r"your?|that|this|the|answer|response|is|s|are|re|was|gave|not|at|all|part(ial)?ly|sorry|yes|no"
    r"|(in)?correct[ae]?|right|wrong|well|done|die|ihre|antwort|das|ist|teilweise|leider|richtig"
    r"|falsch|votre|réponse|est|partiellement|respuesta|parcialmente"
)


@dataclass
class Draft:
    kind: QuestionKind
    html: str
    options: list[Option] = field(default_factory=list)  # weights on any scale
    explanation: str = ""
    if_right: str = ""
    if_wrong: str = ""
    name: str = ""  # the source's id or title
    section: str | None = None
    hints: str = ""
    points: str = ""  # as written
    feedback: list[str] = field(default_factory=list)  # any more that the source has
    lost: list[str] = field(default_factory=list)  # what else it has that a question cannot hold


def unsupported(kind: str) -> Refusal:
    label = re.sub(r"_question$|Interaction$", "", kind).replace("_", " ")
    if label in ("description", "text only"):
        return Refusal("This is text with no question to answer.")
    return Refusal(f"Questions of the kind “{label[:40]}” are not supported.")


@lru_cache(maxsize=32)  # a question's parts are each looked at several times
def words(html: str) -> str:
    return plain_text(html) if "<" in html or "&" in html else " ".join(html.split())


def shows(html: str) -> str:
    """The HTML, unless there is nothing in it to see."""
    return html if words(html) or "<img" in html or "missing-picture" in html else ""


def option(html: str, weight: float = 0.0, feedback: str = "", partner: str = "") -> Option:
    """Something to pick, match or put in order."""
    html = html.strip()
    while wrapped := _WRAPPED.fullmatch(html):
        html = wrapped[2].strip().removesuffix("<br>")
    text = words(html)
    if not text and shows(html):
        root = parse_html(html)
        text = " ".join(root.xpath(".//img/@alt | .//span/text()")).strip() or "Picture"
    simple = not text or html.replace("&nbsp;", " ").split() == escape(text, quote=False).split()
    return Option(text, "" if simple else html, weight, feedback, partner=partner)


def typed(text: str, weight: float = 1.0, feedback: str = "") -> Option:
    return Option(" ".join(text.split()), weight=weight, feedback=feedback)


def pattern(text: str, weight: float, feedback: str) -> Option:
    """A typed answer as Moodle writes it: `*` is any text, and `\\*` a star."""
    wildcard = bool(re.search(r"(?<!\\)\*", text))
    return replace(typed(text.replace("\\*", "*"), weight, feedback), wildcard=wildcard)


def true_false(truth: bool, if_true: str = "", if_false: str = "") -> list[Option]:
    return [typed("True", float(truth), if_true), typed("False", float(not truth), if_false)]


def is_true_false(options: list[Option]) -> bool:
    return sorted(o.text.casefold() for o in options) == ["false", "true"]


def numeric(answer: str, tolerance: str = "", weight: float = 1.0, feedback: str = "") -> Option:
    """From `9.8`, `9.8:0.1`, `9.8 ± 2%`, `1..5`, or `*` for any number."""
    if answer.strip() == "*":
        return Option("*", weight=weight, feedback=feedback, low=-1e308, high=1e308)
    if ".." in answer:
        low, high = sorted(map(number, answer.split("..", 1)))
        return between(low, high, weight, feedback)
    written, *rest = re.split(r":|±|\+/?-", answer, maxsplit=1)
    tolerance = (rest[0] if rest else tolerance).strip().lstrip("±") or "0"
    # The answer to "what percentage" is typed as 50, not as 0.5.
    percent = written.strip().endswith("%")
    value, margin = number(written.strip().removesuffix("%")), abs(number(tolerance))
    if tolerance.endswith("%"):
        margin *= 100 if percent else abs(value)
    low, high = (float(f"{x:.15g}") if margin else value for x in (value - margin, value + margin))
    return Option(spell(value), weight=weight, feedback=feedback, low=low, high=high)


def looks_numeric(answer: str) -> bool:
    """Whether `numeric` is meant. A code such as 007, a date or a time of day is text."""
    figure = r"\s*[-+−]?(?!0\d)(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+)?%?\s*"
    return bool(re.fullmatch(rf"{figure}(?:(?:±|\+/?-|\.\.){figure})?", answer, re.I))


def between(low: float, high: float, weight: float = 1.0, feedback: str = "") -> Option:
    text = spell(low) if low == high else f"{spell(low)} to {spell(high)}"
    return Option(text, weight=weight, feedback=feedback, low=low, high=high)


def spell(value: float) -> str:
    return repr(value).removesuffix(".0")


def fill_gaps(html: str, gaps: list[Gap]) -> Draft:
    """One question from a stem that has a `GAP` for each of the gaps, in order."""
    if not gaps:
        raise Refusal("It has no gap to fill.")
    if len(gaps) > MAX_OPTIONS:
        raise Refusal(f"It has more than the limit of {MAX_OPTIONS} gaps.")
    if len(gaps) == 1:
        return Draft(gaps[0][0], html.replace(GAP, BLANK), gaps[0][1])
    html += f" {GAP}" * (len(gaps) - html.count(GAP))
    if not all(any(o.weight > 0 for o in options) for _, options in gaps):
        raise Refusal("One of its gaps has no right answer.")
    if all(kind == "choice" for kind, _ in gaps):
        return _menus_as_matching(html, [options for _, options in gaps])
    if any(kind == "multiple" for kind, _ in gaps):
        raise Refusal("Questions with tick boxes in one of several gaps are not supported.")
    if any(o.low != o.high for _, options in gaps for o in options):
        raise Refusal("Questions with several gaps and a tolerance are not supported.")
    for kind, options in gaps:  # a menu among typed gaps is shown as words to choose from
        menu = " / ".join(sorted(escape(o.text) for o in options))
        html = html.replace(GAP, BLANK if kind in ("short", "numeric") else f"{BLANK} ({menu})", 1)
    answers = [
        replace(o, html="", blank=blank, low=None, high=None)
        for blank, (_, options) in enumerate(gaps)
        for o in options
    ]
    return Draft("short", html.replace(GAP, BLANK), answers)


def numbered_gaps(html: str, choices: list[tuple[str, str]]) -> Draft:
    """From a stem where `[[2]]` is filled by the second choice, each given as HTML and a group."""
    wanted = [int(place) - 1 for place in _NUMBERED_GAP.findall(html)]
    if not all(0 <= right < len(choices) for right in wanted):
        raise Refusal("One of its gaps has no right answer.")
    if max(len(wanted), len(choices)) > MAX_OPTIONS:
        raise Refusal(f"It has more than the limit of {MAX_OPTIONS} gaps or options.")
    gaps: list[Gap] = []
    for right in wanted:
        menu = [
            (i, shown) for i, (shown, group) in enumerate(choices) if group == choices[right][1]
        ]
        gaps.append(("choice", [option(shown, float(i == right)) for i, shown in menu]))
    return fill_gaps(_NUMBERED_GAP.sub(GAP, html), gaps)


def _menus_as_matching(html: str, menus: list[list[Option]]) -> Draft:
    pairs = []
    for place, menu in enumerate(menus, 1):
        html = html.replace(GAP, f"({place})&nbsp;{BLANK}", 1)
        pairs.append(Option(f"({place})", partner=max(menu, key=lambda o: o.weight).text))
    return Draft("matching", html, pairs + [Option("", partner=o.text) for m in menus for o in m])


def settle(draft: Draft) -> tuple[list[Option], str]:
    """The options, weighted as `Option` describes, and the explanation."""
    if draft.kind == "open":
        return [], joined(draft.hints, draft.explanation)
    options = [replace(o, feedback=shows(o.feedback)) for o in draft.options]
    options = _pairs(options) if draft.kind == "matching" else [o for o in options if o.text]
    if len(options) > MAX_OPTIONS:
        raise Refusal(f"It has more than the limit of {MAX_OPTIONS} options.")
    if len(options) < 2 and draft.kind not in ("short", "numeric"):
        raise Refusal("It has fewer than two options.")
    if draft.kind in ("matching", "ordering"):
        options = [replace(o, weight=0.0) for o in options]
    else:
        options = _weighted(draft.kind, options)
    options = _pictures_apart(options)
    if draft.kind == "truefalse":
        options = [replace(o, text=o.text.title(), html="") for o in options]
        options.sort(key=lambda o: o.text != "True")
    return _with_feedback(draft, options)


def list_losses(draft: Draft, question: Question) -> list[str]:
    """What the draft has that the settled question lacks."""
    kept = "".join([question.explanation, *(o.feedback for o in question.options)])
    given = [*draft.feedback, draft.if_right, draft.if_wrong, *(o.feedback for o in draft.options)]
    lost = list(draft.lost)
    if any(html not in kept and _says_more(html) for html in given):
        lost.append("some feedback")
    if not re.fullmatch(r"(?:1(?:[.,]0*)?)?", draft.points.strip()):
        lost.append("points")
    return lost


def _pictures_apart(options: list[Option]) -> list[Option]:
    """Numbers the pictures that have no description, in an order that gives nothing away."""
    bare = sorted(o.html for o in options if o.html and o.text == "Picture")
    return [
        replace(o, text=f"Picture {bare.index(o.html) + 1}") if o.html in bare else o
        for o in options
    ]


def _pairs(options: list[Option]) -> list[Option]:
    pairs = [o for o in options if o.text]
    if not pairs or not all(o.partner for o in pairs):
        raise Refusal("Each item needs a partner that is text.")
    used = {o.partner for o in pairs} | {""}
    spares = dict.fromkeys(o.partner for o in options if o.partner not in used)
    return pairs + [Option("", partner=partner) for partner in spares]


def _weighted(kind: QuestionKind, options: list[Option]) -> list[Option]:
    right = [o.weight for o in options if o.weight > 0]
    if not right:
        raise Refusal("It has no right answer.")
    if kind != "multiple":
        best = {o.blank: o.weight for o in sorted(options, key=lambda o: o.weight)}
        return [replace(o, weight=max(o.weight, 0) / best[o.blank]) for o in options]
    total = math.fsum(right)
    return [replace(o, weight=max(o.weight / total, -1.0)) for o in options]


def _with_feedback(draft: Draft, options: list[Option]) -> tuple[list[Option], str]:
    """Feedback on a right or a wrong answer goes to the options, or else to the explanation.

    Hints are feedback on a wrong answer.
    """
    right, wrong = (_says_more(html) for html in (draft.if_right, draft.if_wrong))
    if draft.kind not in ("choice", "truefalse"):
        return options, joined(draft.hints, draft.explanation, wrong or right)
    wrong = joined(wrong, draft.hints)
    options = [
        replace(o, feedback=joined(o.feedback, right if o.weight == 1 else wrong)) for o in options
    ]
    return options, shows(draft.explanation)


def _says_more(html: str) -> str:
    """Platforms add "Your answer is correct." to every question, which the site says anyway."""
    is_verdict = all(map(_VERDICT_WORD.fullmatch, re.findall(r"\w+", words(html).lower())))
    return "" if is_verdict and "<img" not in html else html


def joined(*parts: str) -> str:
    shown = [part for part in dict.fromkeys(parts) if shows(part)]
    return "".join(f"<div>{part}</div>" for part in shown) if len(shown) > 1 else "".join(shown)
