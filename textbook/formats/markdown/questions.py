"""The numbered list under a "Questions" heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from textwrap import dedent

from textbook.errors import Refusal
from textbook.formats.answer_keys import BLANK, picked, true_or_false, within
from textbook.formats.data import Option, Question, QuestionKind
from textbook.formats.markdown.context import Context
from textbook.formats.markdown.fences import Render, unwrapped
from textbook.formats.markup import plain_text

QUESTIONS_TITLE = re.compile(
    r"\b(questions?|exercises?|quiz|problems|practice|check your\w*|test yourself|self.(check|test)"
    r"|fragen|aufgaben|übungen|preguntas|perguntas|questões|e[xj]erc[ií]c\w+)\b"
)
ITEM = re.compile(r"( *)\d{1,4}[.)](?:\s+|$)")
OPTION = re.compile(r"\s*(?:[-*+]|\w[.)])?\s*\[\s?([xX✓]?)\s?\](?![(\[:])\s*")
FIELD = re.compile(
    r"\s*(?:[-*+] +)?[*_]{0,2}(?:correct )?(answer|model answer|explanation)s?"
    r"(?:[*_]{1,2} ?:| ?:(?:[*_]{1,2}(?=\s|$))?)\s*",
    re.I,
)
HAS_KEY = re.compile(rf"{FIELD.pattern}|\s*[-*+] *\[x\]", re.I)
NUMBER = r"([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?)"
NUMERIC = re.compile(
    rf"{NUMBER}(?: ?(?:±|\+/?-) ?{NUMBER}( ?%)?| ?(?:\.\.\.?|to|–|—| - ) ?{NUMBER})?", re.I
)


@dataclass(slots=True)
class Draft:
    """A question as typed: each part is its lines."""

    line: int
    indent: int
    stem: list[str]
    options: list[tuple[list[str], bool]] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)


def read_questions(lines: list[str], first: int, context: Context, render: Render) -> str | None:
    """HTML with a marker for each question, around any other text; None if there is no list."""
    parts = list(_split([line.expandtabs(4) for line in lines], first))
    if not any(isinstance(part, Draft) for part in parts):
        if any(map(HAS_KEY.match, lines)):
            context.line = first
            context.skip("These questions are not numbered, so they stay text, answers and all.")
        return None
    html = []
    for part in parts:
        if isinstance(part, str):
            html.append(render(part))
            continue
        context.line = part.line
        try:
            html.append(context.mark(_question(part, render)))
        except Refusal as refusal:
            context.skip(str(refusal))
    return "\n".join(html)


def _split(lines: list[str], first: int) -> Iterator[Draft | str]:
    draft: Draft | None = None
    part: list[str] = []  # where the next line goes: the draft's last part, or other text
    fenced = False
    for number, line in enumerate(lines, first + 1):
        item = None if fenced else ITEM.match(line)
        if item and (not draft or len(item[1]) < draft.indent + 2):
            yield draft or "\n".join(part)
            part = [line[item.end() :]]
            draft = Draft(number, len(item[1]), part)
        elif draft and not fenced and (started := _start_part(draft, line)):
            part = started
        elif (
            draft
            and not fenced
            and part is not draft.stem
            and not part[-1].strip()
            and line[:1].strip()
        ):
            yield draft
            draft, part = None, [line]
        else:
            part.append(line)
        fenced ^= line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
    yield draft or "\n".join(part)


def _start_part(draft: Draft, line: str) -> list[str] | None:
    if option := OPTION.match(line):
        draft.options.append(([line[option.end() :]], bool(option[1])))
        return draft.options[-1][0]
    if labelled := FIELD.match(line):
        part = draft.fields.setdefault(labelled[1].lower(), [])
        part.append(line[labelled.end() :])
        return part
    return None


def _text(lines: list[str]) -> str:
    return "\n".join([*lines[:1], dedent("\n".join(lines[1:]))]).strip()


def _question(draft: Draft, render: Render) -> Question:
    stem = _text(draft.stem)
    if not stem:
        raise Refusal("The question has no text.")
    fields = {name: _text(lines) for name, lines in draft.fields.items()}
    answers = [line.strip() for line in draft.fields.get("answer", ()) if line.strip()]
    explained = [fields.get("model answer"), fields.get("explanation")]
    kind: QuestionKind = "open"
    options: list[Option] = []
    if draft.options:
        kind, options = _choices(draft, render)
    elif answers and _is_prose(answers):
        explained.insert(0, fields["answer"])
    elif answers:
        kind, options = _typed(answers, len(BLANK.findall(stem)), render)
    elif "answer" in fields:
        raise Refusal("The question's “Answer:” is empty.")
    # Two blanks would otherwise make what is between them bold.
    stem = re.sub(r"`[^`]*`|(_{3,})", lambda m: "&#95;" * len(m[1]) if m[1] else m[0], stem)
    explanation = "".join(render(text) for text in explained if text)
    return Question("", kind, render(stem), "", tuple(options), explanation)


def _choices(draft: Draft, render: Render) -> tuple[QuestionKind, list[Option]]:
    choices = [(unwrapped(render(_text(lines))), right) for lines, right in draft.options]
    if not any(right for _, right in choices):
        raise Refusal("None of the question's options is marked right with [x].")
    if len(choices) < 2 or not all(html for html, _ in choices):
        raise Refusal("The question needs two options or more, each with some text.")
    if (
        sorted(html.lower() for html, _ in choices) == ["false", "true"]
        and choices[0][1] != choices[1][1]
    ):
        return "truefalse", true_or_false(any(r and html.lower() == "true" for html, r in choices))
    return picked(choices)


def _is_prose(answers: list[str]) -> bool:
    """Nobody would type it word for word, so it is a model answer."""
    return any(len(text.split()) > 8 for line in answers for text in re.split("[|;]", line))


def _typed(answers: list[str], blanks: int, render: Render) -> tuple[QuestionKind, list[Option]]:
    """Several blanks take an `Answer:` line each, or one line with semicolons."""
    if blanks > 1 and len(answers) == 1:
        answers = answers[0].split(";")
    if blanks > 1 and len(answers) != blanks:
        raise Refusal(f"The question has {blanks} blanks, so it needs {blanks} “Answer:” lines.")
    lines = answers if blanks > 1 else ["|".join(answers)]
    accepted = [
        [_plain(text, render) for text in line.split("|") if text.strip()] for line in lines
    ]
    if not all(texts and all(texts) for texts in accepted):
        raise Refusal("One of the question's answers is empty.")
    if len(accepted) == 1:
        if len(accepted[0]) == 1 and accepted[0][0].lower() in ("true", "false"):
            return "truefalse", true_or_false(accepted[0][0].lower() == "true")
        if all(ranges := [_range(text) for text in accepted[0]]):
            return "numeric", list(filter(None, ranges))
        if any(re.search(r"\d ?(±|\+/-)", text) for text in accepted[0]):
            raise Refusal("Write a number and its tolerance like “0.67 ± 0.01”, with no unit.")
    return "short", [
        Option(t, weight=1, blank=n) for n, texts in enumerate(accepted) for t in texts
    ]


def _plain(answer: str, render: Render) -> str:
    """As a student would type it: without code marks, bold, dollars or a full stop."""
    answer = answer.strip().removesuffix(".")
    if marked := re.fullmatch(r"`(.+)`|\*\*(.+)\*\*", answer):
        return marked[1] or marked[2]
    return plain_text(render(answer)) if re.fullmatch(r"\$.+\$", answer) else answer


def _range(answer: str) -> Option | None:
    answer = re.sub(r"\b[1-9]\d{0,2}(,\d{3})+\b", lambda m: m[0].replace(",", ""), answer)
    found = NUMERIC.fullmatch(re.sub(r"(?<=\d),(?=\d)", ".", answer.replace("−", "-")))
    if not found:
        return None
    value = Decimal(found[1])
    if found[4]:
        return within(f"{found[1]} to {found[4]}", *sorted((value, Decimal(found[4]))))
    margin = abs(Decimal(found[2] or 0) * (value / 100 if found[3] else 1))
    return within(found[1], value - margin, value + margin)
