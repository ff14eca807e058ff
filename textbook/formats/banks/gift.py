"""GIFT, Moodle's plain-text format."""

import re
from collections.abc import Callable, Iterator

from textbook.errors import Refusal
from textbook.formats.answer_keys import true_or_false
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.drafts import BLANK, Draft
from textbook.formats.banks.rich import RichText, Style
from textbook.formats.data import Option, QuestionKind
from textbook.formats.numbers import number

ANSWERS = re.compile(r"\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])", re.I)

Render = Callable[[str], str]

_STYLES: dict[str, Style] = {
    "html": "html",
    "plain": "plain",
    "markdown": "markdown",
    "moodle": "auto",
}
_WEIGHT = re.compile(r"[=~]\s*%(-?\d+(?:[.,]\d+)?)%")
# An escape, or a formula: people rarely escape the braces and equals signs of their LaTeX.
_LITERAL = re.compile(r"\\[\\~=#{}:n]|\\\((?:\\[^(\n]|[^\\~#\n])+?\\\)|\$\$(?:\\.|[^\\$~#\n])+\$\$")


def read(text: str, bank: BankBuilder) -> None:
    for line, comments, block in _blocks(text):
        if block.upper().startswith("$CATEGORY:"):
            bank.category = block[10:].strip()
            continue
        with bank.item(f"line {line}"):
            draft = _question(block, bank.rich)
            if given := re.search(r"\[id:([^\]\n]{1,300})\]", comments):
                draft.name = given[1]
            draft.lost = ["tags"] if "[tag:" in comments else []
            bank.add(draft)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each block's first line, its comments and its text."""
    for lines in _paragraphs(text):
        comments = [line for _, line in lines if line.startswith("//")]
        if kept := [(count, line) for count, line in lines if not line.startswith("//")]:
            yield kept[0][0], "\n".join(comments), "\n".join(line for _, line in kept)


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    """Blank lines part questions, but a stray one among the answers, or a missing one, is borne."""
    lines: list[tuple[int, str]] = []
    inside = answered = paused = False
    for count, line in enumerate(map(str.strip, text.split("\n")), 1):
        masked = "" if line.startswith("//") else _masked(line)
        category = line.upper().startswith("$CATEGORY:")
        goes_on = line.startswith(("=", "~", "#", "}")) if inside else line.startswith("{")
        starts = category or (
            answered and not inside and re.match(r"::|//|[^{]+\{", masked or line)
        )
        if line and (starts or (paused and not goes_on)):
            yield lines
            lines, inside, answered = [], False, False
        paused = not line or category
        if line:
            lines.append((count, line))
        if braces := re.findall(r"[{}]", masked):
            inside, answered = braces[-1] == "{", True
    yield lines


def _masked(text: str) -> str:
    """The text at the same length, with no control character that is meant literally."""
    return _LITERAL.sub(lambda match: "_" * len(match[0]), text)


def _split(text: str, pattern: str, most: int = 0) -> list[str]:
    cuts = list(re.finditer(pattern, _masked(text)))[: most or None]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _halves(text: str, pattern: str) -> tuple[str, str]:
    first, *rest = _split(text, pattern, 1)
    return first, "".join(rest)


def _unescaped(text: str) -> str:
    def resolve(match: re.Match[str]) -> str:
        literal = match[0]
        if len(literal) == 2:
            return "\n" if literal == "\\n" else literal[1]
        bare_braces = "{" in re.sub(r"\\.", "", literal)
        return re.sub(r"\\([~=#:])" if bare_braces else r"\\([\\~=#{}:])", r"\1", literal)

    return _LITERAL.sub(resolve, text).strip()


def _styled(text: str, default: Style) -> tuple[str, Style]:
    marked = re.match(r"\s*\[(html|plain|markdown|moodle)\]", text, re.I)
    return (text[marked.end() :], _STYLES[marked[1].lower()]) if marked else (text, default)


def _question(block: str, rich: RichText) -> Draft:
    title, block = _halves(block[2:], "::") if block.startswith("::") else ("", block)
    block, style = _styled(block, "auto")

    def html(text: str) -> str:
        text, own = _styled(text, style)
        return rich.html(_unescaped(text), own)

    braces = "".join(re.findall(r"[{}]", _masked(block)))
    if not braces:
        raise drafts.unsupported("description")
    if braces != "{}":
        raise Refusal("It needs one pair of braces. Write any other brace as \\{ or \\}.")
    before, answers, after = _split(block, r"[{}]")
    answers, explanation = _halves(answers, "####")
    kind, options = _answers(answers.strip(), html)
    finished = not re.search(r"\w", after) and (
        not after.strip() or before.rstrip().endswith((".", "?", "!", ":"))
    )
    stem = before if finished else before + BLANK + after
    return Draft(kind, html(stem), options, html(explanation), name=_unescaped(title))


def _answers(text: str, html: Render) -> tuple[QuestionKind, list[Option]]:
    if not text:
        return "open", []
    if text.startswith("#"):
        return "numeric", [
            drafts.numeric(_unescaped(answer) or "*", "", weight, html(feedback))
            for answer, weight, feedback in map(_parts, _entries(text[1:]))
        ]
    verdict, if_wrong, if_right, *_ = [*_split(text, "#", 2), "", ""]
    if verdict.strip().upper() in ("T", "TRUE", "F", "FALSE"):
        truth = verdict.upper().startswith("T")
        feedback = (if_right, if_wrong) if truth else (if_wrong, if_right)
        return "truefalse", true_or_false(truth, *map(html, feedback))
    entries = _entries(text)
    if any(entry.startswith("~") for entry in entries):
        options = [drafts.option(html(a), w, html(f)) for a, w, f in map(_parts, entries)]
        return _choice_kind(entries, options), options
    pairs = [_split(entry[1:], "->", 1) for entry in entries if not _WEIGHT.match(entry)]
    if len(entries) == sum(len(pair) == 2 for pair in pairs) > 1:
        return "matching", [
            drafts.option(html(left), partner=drafts.words(html(f"[plain]{right}")))
            for left, right in pairs
        ]
    return "short", [drafts.pattern(_unescaped(a), w, html(f)) for a, w, f in map(_parts, entries)]


def _entries(text: str) -> list[str]:
    """Each answer with its `=` or `~`. Where answers have a line each, `2 + 2 = 4` is one."""
    masked = _masked(text)
    lined = len(re.findall(r"^[=~]", masked, re.M)) > 1 and re.search(r"^(?:=|~%)", masked, re.M)
    first, *rest = _split(text, r"(?=~)|(?m:^)(?==)|(?<=\s)(?==\S)" if lined else r"(?=[=~])")
    return [f"={first}", *rest] if first.strip() else rest


def _parts(entry: str) -> tuple[str, float, str]:
    weighted = _WEIGHT.match(entry)
    weight = number(weighted[1].replace(",", ".")) / 100 if weighted else float(entry[0] == "=")
    answer, feedback = _halves(entry[weighted.end() if weighted else 1 :], "#")
    return answer, weight, feedback


def _choice_kind(entries: list[str], options: list[Option]) -> QuestionKind:
    if any(entry.startswith("=") for entry in entries):
        return "choice"
    right = [o.weight for o in options if o.weight > 0]
    only_right_one = right == [1] and any(o.weight < 0 for o in options)
    return "multiple" if only_right_one or (len(right) > 1 and max(right) < 1) else "choice"
