"""What kind of question an exercise is, told from its printed solution.

CNXML does not say. A solution counts as a key only where it can be read in one way;
any other exercise is an open question, with the solution as its model answer.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain

from textbook.formats.answer_keys import BLANK, picked, true_or_false, within
from textbook.formats.cnxml.elements import Element, classes, remove, text_of
from textbook.formats.data import Option, QuestionKind

LETTERS = re.compile(r"\(?[a-z]\)?\.?(?:(?:, and |, ?| and )\(?[a-z]\)?\.?)*", re.I)
WORDS = re.compile(r"[^\W_]+(?:[ '’/-][^\W_]+|\. [a-z]+)*")
NUMBER = re.compile(r"\$?(-?\$?(?:\d{1,3}(?:,\d{3})+|\d{0,15})(?:\.\d{1,15})?)(%?)\.?")
ASKS_FOR_MORE = re.compile(
    r"\b(explain|why|justify|sketch|graph|draw|shade|describe|interpret|show|example|estimate"
    r"|approximate\w*|about how|and (find|what|how|the))\b",
    re.I,
)


@dataclass(slots=True)
class Key:
    kind: QuestionKind
    options: list[Option] = field(default_factory=list)
    explains: bool = False  # the solution says more than the key
    decimals: int = 0  # how exact an answer must be, where the problem does not say


def read_key(exercise: Element, html: Callable[[Element], str]) -> Key:
    """What becomes the options is taken out of the problem."""
    problem, solutions = exercise.find("problem"), exercise.findall("solution")
    key = None
    if len(solutions) == 1 and (answer := _plain_answer(solutions[0])):
        key = _matching(problem, answer) or _choice(problem, answer, html)
        if not key and not problem.xpath(".//list[@list-type='enumerated']"):
            gaps = any("fill-in" in "".join(classes(e)) for e in exercise.iterancestors())
            key = (
                _true_false(problem, answer)
                or _numeric(problem, answer)
                or _blanks(problem, answer, gaps)
            )
    return key or Key("open", explains=True)


def _plain_answer(solution: Element) -> str:
    """The solution's text, unless markup is part of its meaning, as in 10<sup>2</sup>."""
    plain = {
        "solution",
        "title",
        "label",
        "para",
        "emphasis",
        "term",
        "math",
        "mrow",
        "mn",
        "newline",
    }
    if any(element.tag not in plain for element in solution.iter()):
        return ""
    lines = [text for para in solution.iterchildren("para") if (text := text_of(para))]
    broken = solution.xpath(".//newline[normalize-space(following-sibling::node())]")
    return lines[0] if len(lines) == 1 and not broken else ""


def _choice(problem: Element, answer: str, html: Callable[[Element], str]) -> Key | None:
    lists = problem.xpath(".//list[contains(@number-style, 'alpha') or contains(@class, 'alpha')]")
    items = lists[0].findall("item") if len(lists) == 1 else []
    if len(items) < 2 or lists[0].get("start-value", "1") != "1":
        return None
    if LETTERS.fullmatch(answer):
        places = [ord(letter) - ord("a") for letter in re.findall(r"\b[a-z]\b", answer.lower())]
    else:  # "b. low": the letter, and that option again
        lines = (f"{chr(ord('a') + n)}. {text_of(item)}" for n, item in enumerate(items))
        places = [n for n, line in enumerate(lines) if _same(line, answer)]
    if not places or places != sorted(set(places)) or places[-1] >= len(items):
        return None
    in_parts = re.search(r"\b(order|match|arrange|rank)\b", text_of(problem), re.I)
    if len(places) > 1 and (in_parts or len(BLANK.findall(text_of(problem))) > 1):
        return None
    kind, options = picked([(html(item).strip(), n in places) for n, item in enumerate(items)])
    remove(lists[0])
    return Key(kind, options)


def _same(one: str, other: str) -> bool:
    return one.lower().rstrip(".") == other.lower().rstrip(".")


def _matching(problem: Element, answer: str) -> Key | None:
    """A table of "___ item" beside "A. partner", solved by one letter for each item."""
    tables = problem.findall(".//table")
    if len(tables) != 1 or tables[0].xpath(".//media | .//math"):
        return None
    cells = [text_of(entry) for entry in tables[0].iterfind("tgroup/tbody/row/entry")]
    items = [cell.lstrip("_ ") for cell in cells if cell.startswith("__")]
    partners = {
        m[1].lower(): m[2] for cell in cells if (m := re.match(r"([A-Za-z])[.)] (.+)", cell))
    }
    letters = re.split(r"[,;] ?", answer.lower().rstrip("."))
    letters = [letter.removeprefix(f"{n}. ") for n, letter in enumerate(letters, 1)]
    if len(items) < 2 or len(letters) != len(items) or not partners.keys() >= set(letters):
        return None
    options = [
        Option(item, weight=1, partner=partners[letter])
        for item, letter in zip(items, letters, strict=True)
    ]
    options += [
        Option("", partner=text) for letter, text in partners.items() if letter not in letters
    ]
    remove(tables[0])
    return Key("matching", options)


def _true_false(problem: Element, answer: str) -> Key | None:
    verdict = re.fullmatch(r"(true|false)(?:[.,;:]( .+)?)?", answer, re.I)
    if not verdict or re.search(r"\b(true|false)\b", verdict[2] or "", re.I):
        return None
    options = true_or_false(verdict[1].lower() == "true")
    return Key("truefalse", options, explains=bool(verdict[2]))


def _numeric(problem: Element, answer: str) -> Key | None:
    stem = text_of(problem)
    found = NUMBER.fullmatch(re.sub("[–−]", "-", answer))
    if not found or not re.search(r"\d", found[1]) or ASKS_FOR_MORE.search(stem):
        return None
    if stem.count("?") > 1 or len(BLANK.findall(stem)) > 1:
        return None
    value = Decimal(re.sub("[,$]", "", found[1]))
    decimals = len(found[1].partition(".")[2])
    margin = _rounding_margin(value, decimals)
    options = [within(answer.rstrip("."), value - margin, value + margin)]
    if found[2]:
        options.append(within(str(value / 100), (value - margin) / 100, (value + margin) / 100))
    told = re.search(r"\b(round\w*|decimal|nearest)\b", stem, re.I)
    return Key("numeric", options, decimals=0 if told or decimals < 2 else decimals)


def _rounding_margin(value: Decimal, decimals: int) -> Decimal:
    """Whatever rounds to the printed value is right, but 4 and 0.5 are meant exactly."""
    if decimals == 0:
        return Decimal("0.49") if abs(value) >= 100 else Decimal(0)
    return Decimal(5).scaleb(-decimals - (2 if decimals == 1 and abs(value) < 1 else 1))


def _blanks(problem: Element, answer: str, headed_as_blanks: bool) -> Key | None:
    if problem.find(".//table") is not None:
        return None
    stem = text_of(problem)
    between = BLANK.split(stem)[1:-1]
    count = len(BLANK.findall(stem))
    answers = [answer.rstrip(".")]
    if count > 1:
        answers = re.split(r"[;,] (?:and )?| and | or (?=\w+$)", answers[0])
    if count > 1 and len(answers) == 1 and not "".join(between).strip():
        answers = answers[0].split()  # a blank for each word
    accepted = [_alternatives(text) for text in answers]
    longest = 4 if headed_as_blanks else 2
    if len(accepted) != count or (not headed_as_blanks and re.search(r"[=~] ?_|_ ?[=~]", stem)):
        return None
    if not all(
        WORDS.fullmatch(t) and len(t.split()) <= longest for texts in accepted for t in texts
    ):
        return None
    once = sum(map(len, accepted)) == len({text for texts in accepted for text in texts}) > 1
    if "respectively" not in stem:
        accepted = _in_any_order(accepted, between)
    options = [
        Option(text, weight=1, blank=blank, once=once and count > 1)
        for blank, texts in enumerate(accepted)
        for text in texts
    ]
    return Key("short", options)


def _in_any_order(accepted: list[list[str]], between: list[str]) -> list[list[str]]:
    """Blanks in a list, as in "____ and ____", can be filled either way round."""
    groups = [accepted[:1]]
    for gap, answers in zip(between, accepted[1:], strict=True):
        if re.fullmatch(r",|,? ?(and|or)( an?)?", gap.strip()):
            groups[-1].append(answers)
        else:
            groups.append([answers])
    return [list(dict.fromkeys(chain(own, *group))) for group in groups for own in group]


def _alternatives(answer: str) -> list[str]:
    """Such as "pili or fimbriae", and "polymerase chain reaction (PCR)"."""
    return [text.strip() for text in re.split(r" \((?:or )?|\)$| or ", answer) if text.strip()] or [
        ""
    ]
