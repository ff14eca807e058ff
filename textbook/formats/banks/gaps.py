"""A stem with gaps to type in or to pick for, as one question of the nearest kind."""

import re
from dataclasses import replace
from html import escape

from textbook.errors import Refusal
from textbook.formats.banks.drafts import BLANK, MAX_OPTIONS, Draft, option
from textbook.formats.data import Option, QuestionKind

GAP = "\ue000"  # stands in a stem for a gap, until `fill_gaps` knows how to show it

Gap = tuple[QuestionKind, list[Option]]

_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")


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
