"""The rules that every format's questions follow: weights, feedback, and what is lost."""

import math
import re
from dataclasses import replace

from textbook.errors import Refusal
from textbook.formats.banks.drafts import MAX_OPTIONS, Draft, joined, shows, words
from textbook.formats.data import Option, Question, QuestionKind

_VERDICT_WORD = re.compile(
    r"your?|that|this|the|answer|response|is|s|are|re|was|gave|not|at|all|part(ial)?ly|sorry|yes|no"
    r"|(in)?correct[ae]?|right|wrong|well|done|die|ihre|antwort|das|ist|teilweise|leider|richtig"
    r"|falsch|votre|réponse|est|partiellement|respuesta|parcialmente"
)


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
