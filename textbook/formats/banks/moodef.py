"""The sheets of the R package moodef: the cells imply the kind, and the right answer is first."""

from textbook.formats.answer_keys import true_or_false
from textbook.formats.banks import drafts
from textbook.formats.banks.drafts import Draft
from textbook.formats.banks.gaps import numbered_gaps
from textbook.formats.banks.rich import RichText

_JOIN = "<|>"


def question(kind: str, text: str, answers: list[str], rich: RichText) -> Draft:
    stem = rich.html(text, "auto")
    shown = [rich.html(answer, "auto") for answer in answers]
    if not answers:
        return Draft("open", stem)
    if "[[1]]" in text:
        return numbered_gaps(stem, [(html, "") for html in shown])
    if kind.lower().rpartition(_JOIN)[2] in ("h", "v", "ordering"):
        return Draft("ordering", stem, [drafts.option(html) for html in shown])
    pairs = [answer.partition(_JOIN)[::2] for answer in answers]
    if kind.lower() != "multichoice" and all(drafts.looks_numeric(value) for value, _ in pairs):
        return Draft("numeric", stem, [drafts.numeric(value, margin) for value, margin in pairs])
    if _JOIN in answers[0]:
        options = [drafts.option(rich.html(a, "auto"), partner=b.strip()) for a, b in pairs]
        return Draft("matching", stem, options)
    if len(answers) > 1:
        options = [drafts.option(html, float(i == 0)) for i, html in enumerate(shown)]
        return Draft("choice", stem, options)
    if answers[0].lower() in ("true", "false"):
        return Draft("truefalse", stem, true_or_false(answers[0].lower() == "true"))
    return Draft("short", stem, [drafts.typed(answers[0])])
