"""Questions as GIFT, which Moodle reads, and which `read_bank` reads back under the same keys."""

import base64
import mimetypes
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from urllib.parse import quote

from textbook.errors import Refusal
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import OWN_KEY
from textbook.formats.data import Option, Question, Skipped


def write_gift(
    questions: Iterable[Question], media: Mapping[str, bytes] | None = None
) -> tuple[str, list[Skipped]]:
    """The text, and the questions that GIFT cannot hold. Pictures in `media` are embedded."""
    blocks, skipped = [], []
    for question in questions:
        try:
            blocks.append(_with_pictures(_block(question), media or {}))
        except Refusal as refusal:
            skipped.append(Skipped(question.text[:60] or question.key, str(refusal)))
    return "\n".join(blocks), skipped


def _block(question: Question) -> str:
    title = " ".join(re.findall(r"\w+", question.text.replace("_", " "))[:8]) or "Question"
    lines = _answers(question)
    if question.explanation:
        lines.append(f"####{_html(question.explanation)}")
    opening = "{#" if question.kind == "numeric" else "{"
    return (
        f"// [id:{OWN_KEY}{quote(question.key)}]\n::{title}::{_html(question.html)}{opening}\n"
        + "".join(f"\t{line}\n" for line in lines)
        + "}\n"
    )


def _answers(question: Question) -> list[str]:
    kind, options = question.kind, question.options
    if kind == "ordering":
        raise Refusal("GIFT has no ordering questions.")
    if any(option.blank for option in options):
        raise Refusal("GIFT has no questions with several blanks.")
    if kind == "open":
        return []
    if kind == "truefalse":
        wrong, right = sorted(options, key=lambda option: option.weight)
        feedback = f"#{_html(wrong.feedback)}#{_html(right.feedback)}"
        return [right.text.upper() + (feedback if wrong.feedback or right.feedback else "")]
    if kind == "matching":
        return [f"={_shown(option)} -> {_escaped(option.partner)}" for option in options]
    if kind == "multiple":  # in Moodle a wrong pick is free unless its weight says otherwise
        cost = -1 / len(question.right_answers)
        options = tuple(replace(option, weight=option.weight or cost) for option in options)
    all_right = all(option.weight == 1 for option in options)
    return [
        _answer(question, option, plain=not (all_right and i > 0))
        + (f"#{_html(option.feedback)}" if option.feedback else "")
        for i, option in enumerate(options)
    ]


def _answer(question: Question, option: Option, plain: bool) -> str:
    # Moodle knows a third only as 33.33333.
    weight = "%" + f"{option.weight * 100:.5f}".rstrip("0").rstrip(".") + "%"
    if question.kind == "short":
        text = option.text if option.wildcard else option.text.replace("*", "\\*")
        return f"={weight}{_escaped(text)}"
    if question.kind == "numeric":
        return "~" if option.text == "*" and not option.weight else f"={weight}{_range(option)}"
    # A question with no `~` would be read as a short answer.
    if question.kind == "choice" and option.weight == 1 and plain:
        return f"={_shown(option)}"
    return f"~{weight if option.weight else ''}{_shown(option)}"


def _range(option: Option) -> str:
    low, high = option.low or 0.0, option.high or 0.0
    try:
        centred = f"{float(option.text)!r}:{float(f'{(high - low) / 2:.9g}')!r}"
        again = drafts.numeric(centred)
        if (again.low, again.high) == (low, high):
            return centred
    except (ValueError, Refusal):
        pass
    return f"{low!r}..{high!r}"


def _shown(option: Option) -> str:
    return _html(option.html or escape(option.text, quote=False))


def _html(html: str) -> str:
    return html and "[html]" + _escaped(html.replace("\n", "&#10;"))


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", re.sub(r"[\r\n]", " ", text))


def _with_pictures(block: str, media: Mapping[str, bytes]) -> str:
    def embedded(match: re.Match[str]) -> str:
        if match[1] not in media:
            raise Refusal("One of its pictures is missing.")
        content = base64.b64encode(media[match[1]]).decode()
        return _escaped(f'src="data:{mimetypes.guess_type(match[1])[0]};base64,{content}"')

    return re.sub(r'src\\="media\\:([0-9a-f]+\.[a-z]+)"', embedded, block)
