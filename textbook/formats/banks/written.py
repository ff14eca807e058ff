"""A question as an instructor writes it in the site. What they leave alone stays as it was."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape

from textbook.errors import Refusal
from textbook.formats.answer_keys import BLANK
from textbook.formats.banks import drafts
from textbook.formats.banks.rich import with_formulas
from textbook.formats.banks.settling import settle
from textbook.formats.data import Option, Question, QuestionKind
from textbook.formats.markup import INVISIBLE
from textbook.formats.sanitise import sanitise
from textbook.formats.storable import drop_nuls

TYPED = ("short", "numeric")  # their options are plain text

Clean = Callable[[str], str]


@dataclass(frozen=True, slots=True)
class Line:
    """One option. A number is written `9.8 ± 0.1`, `1..5`, or `*` for any other."""

    text: str = ""  # HTML, unless the kind is one of `TYPED`
    right: bool = False  # of an option to pick
    credit: float | None = None  # in percent, where it is not the usual
    feedback: str = ""
    blank: int = 1
    partner: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    kind: QuestionKind
    html: str
    lines: tuple[Line, ...] = ()
    explanation: str = ""


def write_entry(question: Question) -> Entry:
    lines = tuple(_write_line(question, option) for option in question.options)
    return Entry(question.kind, question.html, lines, question.explanation)


def _write_line(question: Question, option: Option) -> Line:
    kind = question.kind
    if kind in TYPED:
        text, right = _spell_range(option) if kind == "numeric" else option.text, False
    else:
        text = option.html or escape(option.text, quote=False)
        best = max(question.options, key=lambda o: o.weight)
        right = option.weight > 0 and (kind == "multiple" or option is best)
    line = Line(text, right, None, option.feedback, option.blank + 1, option.partner)
    usual = _usual_weight(kind, line, len(question.right_answers))
    is_usual = math.isclose(option.weight, usual, abs_tol=1e-6)
    return line if is_usual else replace(line, credit=round(option.weight * 100, 5))


def _spell_range(option: Option) -> str:
    low = -1e308 if option.low is None else option.low
    high = 1e308 if option.high is None else option.high
    if (low, high) == (-1e308, 1e308):
        return "*"
    if low == high:
        return drafts.spell(low)
    margin = float(f"{high / 2 - low / 2:.9g}")
    with suppress(ValueError):  # the text is not always one number
        if math.isclose(float(option.text), low / 2 + high / 2, abs_tol=margin * 1e-9):
            return f"{option.text} ± {drafts.spell(margin)}"
    return f"{drafts.spell(low)}..{drafts.spell(high)}"


def _usual_weight(kind: QuestionKind, line: Line, rights: int) -> float:
    if kind in TYPED:
        return float((kind, line.text.strip()) != ("numeric", "*"))
    return line.right / (max(rights, 1) if kind == "multiple" else 1)


def read_entry(entry: Entry, old: Question | None = None) -> Question:
    """The question, sanitised and with its LaTeX set. `old` is the one that was edited."""
    entry = drop_nuls(entry)
    before = write_entry(old) if old else Entry(entry.kind, "")
    if old and entry == before:
        return old
    clean = _cleaner(before)
    html = clean(entry.html)
    if not drafts.shows(html):
        raise Refusal("The question has no text.")
    if html != before.html and not re.match(r"<(?:p|div|pre|table|[uo]l|figure)\b", html):
        html = (
            f"<div>{html}</div>" if re.search(r"<(?:p|div|pre|[uo]l)\b", html) else f"<p>{html}</p>"
        )
    known = {}
    if old and (old.kind == entry.kind or not {old.kind, entry.kind} & set(TYPED)):
        known = {line.text: o for line, o in zip(before.lines, old.options, strict=True)}
    options = _read_options(entry, known, clean)
    text = old.text if old and html == old.html else drafts.words(html)
    if entry.kind == "short":
        _check_blanks(text, options, old)
    draft = drafts.Draft(entry.kind, html, options, clean(entry.explanation))
    options, explanation = settle(draft)
    if entry.kind == "truefalse" and not drafts.is_true_false(options):
        raise Refusal("A true or false question has the options True and False.")
    key, section = (old.key, old.section) if old else ("", None)
    return Question(key, entry.kind, html, text, tuple(options), explanation, section)


def _cleaner(before: Entry) -> Clean:
    trusted = {before.html, before.explanation, *(line.feedback for line in before.lines)}
    return lambda html: html if html in trusted else sanitise(with_formulas(html))


def _read_options(entry: Entry, known: dict[str, Option], clean: Clean) -> list[Option]:
    if entry.kind == "open":
        return []
    if len(entry.lines) > drafts.MAX_OPTIONS:
        raise Refusal(f"It has more than the limit of {drafts.MAX_OPTIONS} options.")
    lines = [line for line in entry.lines if line.text.strip() or line.partner.strip()]
    rights = sum(line.right for line in lines)
    return [
        replace(
            known.get(line.text) or _read_text(entry.kind, line.text, known, clean),
            weight=_weigh(entry.kind, line, rights),
            feedback=clean(line.feedback),
            blank=line.blank - 1 if entry.kind == "short" else 0,
            partner=_plain(line.partner) if entry.kind == "matching" else "",
        )
        for line in lines
    ]


def _read_text(kind: QuestionKind, text: str, known: dict[str, Option], clean: Clean) -> Option:
    if kind == "numeric":
        return drafts.numeric(text.replace(" to ", ".."))
    if kind != "short":
        return drafts.option(clean(text))
    wildcard = "*" in text and any(option.wildcard for option in known.values())
    return Option(_plain(text), wildcard=wildcard, once=any(o.once for o in known.values()))


def _weigh(kind: QuestionKind, line: Line, rights: int) -> float:
    """The tick wins over a credit that contradicts it."""
    usual = _usual_weight(kind, line, rights)
    if line.credit is None:
        return usual
    if not -100 <= line.credit <= 100:
        raise Refusal("A credit is a percentage from -100 to 100.")
    if kind == "multiple":
        return line.credit / 100 if line.right == (line.credit > 0) else usual
    return usual if line.right and kind not in TYPED else max(line.credit, 0) / 100


def _check_blanks(text: str, options: list[Option], old: Question | None) -> None:
    blanks = max(len(BLANK.findall(text)), 1)
    answered = {option.blank for option in options if option.weight > 0}
    # An imported question may have underscores that are no blank, or blanks that are not drawn.
    as_before = old and old.kind == "short" and answered == {o.blank for o in old.options}
    fits = answered == set(range(blanks)) or (
        old and as_before and len(BLANK.findall(old.text)) == len(BLANK.findall(text))
    )
    if answered and not (fits and all(option.blank in answered for option in options)):
        wanted = "blank 1" if blanks == 1 else f"each of the blanks 1 to {blanks}"
        raise Refusal(f"Give an answer for {wanted}, and no other. A blank is written ____.")


def _plain(text: str) -> str:
    return " ".join(INVISIBLE.sub("", text).split())
