"""Aiken: a question, lettered options, and a line `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from textbook.errors import Refusal
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.rich import RichText

ANSWER = re.compile(r"^[ \t]*(?:correct )?ans(?:wer)?s?[ \t]*:(.*)", re.I | re.M)

_OPTION = re.compile(r"\(?([A-Z])(?:\)|\.(?!\w\.))\s*(.*)", re.I)
_NUMBERED = re.compile(r"^\d{1,4}[.)]\s+")


@dataclass
class _Block:
    line: int
    stem: list[str] = field(default_factory=list)
    options: list[list[str]] = field(default_factory=list)  # a letter, then lines
    answer: str | None = None


def read(text: str, bank: BankBuilder) -> None:
    for block in _blocks(text):
        with bank.item(f"line {block.line}"):
            bank.add(_question(block, bank.rich))


def _blocks(text: str) -> Iterator[_Block]:
    lines = [(count, line) for count, line in enumerate(text.split("\n"), 1) if line.strip()]
    block, previous = None, 0
    for i, (count, line) in enumerate(lines):
        following = lines[i + 1][1].strip() if i + 1 < len(lines) else ""
        paused, previous = count > previous + 1, count
        if block and _ends(block, line.strip(), following, paused):
            yield block
            block = None
        block = block or _Block(count)
        option = _OPTION.match(line.strip())
        if answer := ANSWER.match(line):
            block.answer = answer[1].strip()
        elif option and (block.options or (option[1] in "Aa" and not _starts_options(following))):
            block.options.append([option[1].upper(), option[2]])
        elif block.options:
            block.options[-1].append(line.strip())
        else:
            block.stem.append(line)
    if block:
        yield block


def _starts_options(line: str) -> bool:
    return bool(_OPTION.match(line)) and line.lstrip("(")[0] in "Aa"


def _ends(block: _Block, line: str, following: str, paused: bool) -> bool:
    if block.answer is not None:
        return True
    if ANSWER.match(line):
        return paused and not block.stem
    is_stem = _starts_options(following) or (paused and not _OPTION.match(line))
    return bool(block.options) and is_stem


def _question(block: _Block, rich: RichText) -> drafts.Draft:
    if not block.stem:
        raise Refusal("It has no question above it.")
    if block.answer is None:
        raise Refusal("It has no ANSWER line.")
    texts = {letter: " ".join(lines) for letter, *lines in block.options}
    if len(texts) < len(block.options):
        raise Refusal("Two of its options have the same letter.")
    answer = block.answer.upper()
    spelled_out = [
        a
        for a, text in texts.items()
        if answer[2:].strip() == text.upper() and answer[:2] in (f"{a})", f"{a}.")
    ]
    right = set(spelled_out or re.findall(r"\w+", answer)) - {"AND"}
    if not right <= texts.keys():
        raise Refusal(f"The answer “{block.answer[:40]}” is not the letter of an option.")
    options = [drafts.option(rich.html(t, "plain"), float(a in right)) for a, t in texts.items()]
    stem = rich.html(_NUMBERED.sub("", "\n".join(block.stem).strip()), "plain")
    return drafts.Draft("multiple" if len(right) > 1 else "choice", stem, options)
