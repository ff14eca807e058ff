"""Moodle XML."""

import base64
import binascii
import re
from contextlib import suppress

from lxml.etree import _Element as Element

from textbook.errors import Refusal
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.drafts import Draft
from textbook.formats.banks.gaps import GAP, Gap, fill_gaps, numbered_gaps
from textbook.formats.banks.rich import RichText, Style
from textbook.formats.data import Option
from textbook.formats.numbers import number

_STYLES: dict[str, Style] = {"html": "html", "markdown": "markdown", "plain_text": "plain"}
_CLOZE = re.compile(r"\{\d*:([A-Z_]+):((?:\\.|[^\\{}])*)\}", re.S)
_CLOZE_ANSWER = re.compile(r"\s*(?:(=)|%(-?[\d.]+)%)?((?:\\.|[^#])*)#?(.*)", re.S)
_CASED_CLOZE = re.compile(r"\{\d*:(?:SHORTANSWER_C|SAC|MWC):")
_LOSSES = {
    drafts.LETTER_CASE: "usecase[. = 1]",
    "other units than the first": "units/unit[2]",
    "a fixed order of options": "self::*[@type='multichoice']/shuffleanswers[. = 0 or . = 'false']",
    "the answer's template": "responsetemplate/text[normalize-space()]",
    "tags": "tags/tag",
}


def read(quiz: Element, bank: BankBuilder) -> None:
    for question in quiz.iterfind("question"):
        if question.get("type") == "category":
            bank.category = question.findtext("category/text", "").strip()
            continue
        title = question.findtext("name/text", "").strip()
        with bank.item(f"line {question.sourceline}, “{title[:60]}”"):
            draft = _question(question, bank.rich)
            draft.name = question.findtext("idnumber", "").strip() or title
            draft.explanation = _html(question.find("generalfeedback"), bank.rich)
            draft.explanation += _html(question.find("graderinfo"), bank.rich)
            draft.if_right = _html(question.find("correctfeedback"), bank.rich)
            draft.if_wrong = _html(question.find("incorrectfeedback"), bank.rich)
            draft.feedback = [_html(question.find("partiallycorrectfeedback"), bank.rich)]
            draft.hints = drafts.joined(*(_html(h, bank.rich) for h in question.iterfind("hint")))
            draft.points = question.findtext("defaultgrade", "")
            draft.lost = [what for what, test in _LOSSES.items() if question.xpath(test)]
            if _CASED_CLOZE.search(question.findtext("questiontext/text", "")):
                draft.lost.append(drafts.LETTER_CASE)
            bank.add(draft)


def _html(element: Element | None, rich: RichText) -> str:
    if element is None:
        return ""
    files = {}
    for file in element.iterfind("file"):
        with suppress(binascii.Error, ValueError):  # then it is listed as a missing picture
            files[file.get("name", "")] = base64.b64decode(file.text or "")
    return rich.html(_text(element), _STYLES.get(element.get("format", ""), "auto"), files)


def _text(element: Element) -> str:
    return element.findtext("text", element.text or "")


def _question(question: Element, rich: RichText) -> Draft:
    kind = question.get("type", "")
    if kind not in _KINDS:
        raise drafts.unsupported(kind)
    return _KINDS[kind](question, _html(question.find("questiontext"), rich), rich)


def _answers(question: Element, rich: RichText) -> list[tuple[Element, float, str]]:
    return [
        (answer, number(answer.get("fraction") or "0"), _html(answer.find("feedback"), rich))
        for answer in question.iterfind("answer")
    ]


def _choice(question: Element, stem: str, rich: RichText) -> Draft:
    single = question.findtext("single", "true").strip().lower() in ("true", "1")
    options = [drafts.option(_html(a, rich), w, f) for a, w, f in _answers(question, rich)]
    single = single and question.get("type") == "multichoice"
    return Draft("choice" if single else "multiple", stem, options)


def _true_false(question: Element, stem: str, rich: RichText) -> Draft:
    options = _short(question, stem, rich).options
    return Draft("truefalse" if drafts.is_true_false(options) else "choice", stem, options)


def _short(question: Element, stem: str, rich: RichText) -> Draft:
    options = [drafts.pattern(_text(a), w, f) for a, w, f in _answers(question, rich)]
    return Draft("short", stem, options)


def _numeric(question: Element, stem: str, rich: RichText) -> Draft:
    options = [
        drafts.numeric(_text(answer), answer.findtext("tolerance", ""), weight, feedback)
        for answer, weight, feedback in _answers(question, rich)
    ]
    if unit := question.findtext("units/unit/unit_name", "").strip():
        stem += f"<p>({rich.html(unit, 'plain')})</p>"
    return Draft("numeric", stem, options)


def _matching(question: Element, stem: str, rich: RichText) -> Draft:
    def partner(pair: Element) -> str:
        return drafts.words(rich.html(pair.findtext("answer/text", ""), "auto"))

    pairs = question.iterfind("subquestion")
    return Draft(
        "matching", stem, [drafts.option(_html(p, rich), partner=partner(p)) for p in pairs]
    )


def _ordering(question: Element, stem: str, rich: RichText) -> Draft:
    return Draft("ordering", stem, _choice(question, stem, rich).options)


def _missing_words(question: Element, stem: str, rich: RichText) -> Draft:
    choices = [
        (rich.html(_text(choice), "auto"), choice.findtext("group", "1"))
        for choice in question.iterchildren("selectoption", "dragbox")
    ]
    return numbered_gaps(stem, choices)


def _cloze(question: Element, stem: str, rich: RichText) -> Draft:
    gaps = [_cloze_gap(kind, answers, rich) for kind, answers in _CLOZE.findall(stem)]
    stem = _CLOZE.sub(GAP, stem)
    if re.search(r"\{\d*:[A-Z_]+:", stem):
        raise Refusal("One of its gaps cannot be read.")
    return fill_gaps(stem, gaps)


def _cloze_gap(kind: str, answers: str, rich: RichText) -> Gap:
    options: list[Option] = []
    for entry in re.findall(r"(?:\\.|[^~])+", answers, re.S):
        right, percent, *texts = _CLOZE_ANSWER.findall(entry)[0]
        html, feedback = (rich.html(re.sub(r"\\([}#~/\"\\])", r"\1", t), "html") for t in texts)
        weight = 100 if right else number(percent or "0")
        if kind.startswith("N"):
            options.append(drafts.numeric(drafts.words(html), "", weight, feedback))
        elif kind.startswith(("S", "MW")):
            options.append(drafts.pattern(drafts.words(html), weight, feedback))
        else:
            options.append(drafts.option(html, weight, feedback))
    if kind.startswith(("N", "S", "MW")):
        return "numeric" if kind.startswith("N") else "short", options
    return "multiple" if kind.startswith(("MR", "MULTIR")) else "choice", options


_KINDS = {
    "multichoice": _choice,
    "multichoiceset": _choice,
    "oumultiresponse": _choice,
    "truefalse": _true_false,
    "shortanswer": _short,
    "numerical": _numeric,
    "matching": _matching,
    "match": _matching,
    "ddmatch": _matching,
    "ordering": _ordering,
    "gapselect": _missing_words,
    "ddwtos": _missing_words,
    "cloze": _cloze,
    "multianswer": _cloze,
    "essay": lambda question, stem, rich: Draft("open", stem),
}
