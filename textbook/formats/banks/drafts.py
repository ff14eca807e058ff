"""A question as a reader found it, and its options in each of their forms."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape

from textbook.errors import Refusal
from textbook.formats.data import Option, QuestionKind
from textbook.formats.markup import parse_html, plain_text
from textbook.formats.numbers import number

BLANK = "_____"
MAX_OPTIONS = 200
LETTER_CASE = "marking by letter case"

_WRAPPED = re.compile(r"<(p|div|span)(?: (?:dir|lang)=\"[\w-]*\")*>((?:(?!</?\1\b).)*)</\1>", re.S)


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


def joined(*parts: str) -> str:
    shown = [part for part in dict.fromkeys(parts) if shows(part)]
    return "".join(f"<div>{part}</div>" for part in shown) if len(shown) > 1 else "".join(shown)
