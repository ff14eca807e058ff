"""Questions in a table, a row to each: the template, and the layouts that people type."""

import re
from html import escape
from string import ascii_lowercase

from textbook.errors import Refusal
from textbook.formats.answer_keys import true_or_false
from textbook.formats.banks import drafts, moodef
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.columns import Row, parts_of, picked_options, read_rows
from textbook.formats.banks.drafts import Draft
from textbook.formats.banks.rich import RichText
from textbook.formats.data import Option, QuestionKind
from textbook.formats.tables import Table, fold

_KINDS: dict[QuestionKind, str] = {
    "choice": r"(?:multiple|multi|single)?choice|mcq?|single(?:answer)?",
    "multiple": r"multiple(?:answers?|responses?|select)?|multiselect|ma|mr|checkbox(?:es)?",
    "truefalse": r"true(?:or|/)?false|t/?f|boolean",
    "short": r"short(?:answer)?|sa|fib|fillin(?:the)?(?:blanks?)?|blank",
    "numeric": r"numeric(?:al)?|num(?:ber)?",
    "matching": r"match(?:ing)?|mat",
    "ordering": r"order(?:ing)?|ord|sequence",
    "open": r"open(?:ended)?|essay|ess|longanswer|paragraph",
}
_TRUTH = dict.fromkeys(["true", "wahr", "vrai", "verdadero"], True) | dict.fromkeys(
    ["false", "falsch", "faux", "falso"], False
)
_TRUTH_IN_SHORT = {"t": True, "yes": True, "1": True, "f": False, "no": False, "0": False}
_ARROW = re.compile(r"->|→|=>")
_MOST_WORDS_TO_TYPE = 8


def read(table: Table, bank: BankBuilder) -> None:
    html = bank.rich.html
    for row in read_rows(table):
        with bank.item(row.place):
            if "moodef" in row.cells:
                answers = [cell for cell in (row["answer"], *row.cells["moodef"]) if cell]
                draft = moodef.question(row["type"], row["question"], answers, bank.rich)
            else:
                draft = _question(row, bank.rich)
            if row["image"]:
                picture = f'<p><img src="{escape(row["image"])}" alt="{escape(row["alt"])}"></p>'
                draft.html += html(picture, "html")
            draft.explanation = f"{draft.explanation} {html(row['explanation'], row.style)}".strip()
            draft.if_right = html(row["right"], row.style)
            draft.if_wrong = html(row["mistaken"], row.style)
            draft.hints = drafts.joined(*(html(h, row.style) for h in row.cells.get("hint", [])))
            remarks = (
                row["partly"],
                *row.cells.get("feedback", []),
                *row.cells.get("explanation", []),
            )
            draft.feedback = [html(remark, row.style) for remark in remarks]
            draft.points = row["points"]
            draft.lost = [f"the column “{name}”" for name in dict.fromkeys(row.unread)]
            draft.name, draft.section = row["name"], row["section"] or None
            bank.add(draft)


def _declared(row: Row) -> QuestionKind | None:
    name = fold(row["type"]).removesuffix("question")
    kind = next((kind for kind, names in _KINDS.items() if re.fullmatch(names, name)), None)
    if name and not kind:
        raise drafts.unsupported(row["type"])
    return kind


def _implied(row: Row) -> QuestionKind:
    choices = list(filter(None, row.choices))
    if choices and not row.answer and all(map(_ARROW.search, choices)):
        return "matching"
    if choices or row["wrong"]:
        return "choice"
    if row.answer.casefold() in _TRUTH:
        return "truefalse"
    if not row.answer or len(row.answer.partition("|")[0].split()) > _MOST_WORDS_TO_TYPE:
        return "open"
    return "numeric" if row["tolerance"] or drafts.looks_numeric(row.answer) else "short"


def _question(row: Row, rich: RichText) -> Draft:
    def html(text: str) -> str:
        return rich.html(text, row.style)

    kind, stem = _declared(row) or _implied(row), html(row["question"])
    items = list(filter(None, row.choices)) or parts_of(row.answer, "|\n")
    if kind == "open":
        return Draft(kind, stem, explanation=html(row.answer))
    if kind == "truefalse":
        picked = picked_options(row)
        said = row.choices[min(picked)] if picked else row.answer
        if (truth := (_TRUTH | _TRUTH_IN_SHORT).get(said.casefold())) is None:
            raise Refusal(f"The answer “{said[:40]}” is neither true nor false.")
        return Draft(kind, stem, true_or_false(truth))
    if kind == "numeric":
        answers = parts_of(row.answer, "|")
        return Draft(kind, stem, [drafts.numeric(answer, row["tolerance"]) for answer in answers])
    if kind == "short":
        several = len(re.findall(r"__+", row["question"])) == row.answer.count(";") + 1
        blanks = row.answer.split(";") if several else [row.answer]
        accepted = [
            Option(text, weight=1, blank=i)
            for i, b in enumerate(blanks)
            for text in parts_of(b, "|")
        ]
        return Draft(kind, stem, accepted)
    if kind == "matching":
        pairs = [(*_ARROW.split(item, 1), "")[:2] for item in items]
        return Draft(
            kind, stem, [drafts.option(html(a), partner=drafts.words(html(b))) for a, b in pairs]
        )
    if kind == "ordering":
        return Draft(kind, stem, [drafts.option(html(item)) for item in _in_order(row, items)])
    options = _options(row, rich)
    several = sum(option.weight > 0 for option in options) > 1
    return Draft("multiple" if several else kind, stem, options)


def _in_order(row: Row, items: list[str]) -> list[str]:
    if not (row.answer and any(row.choices)):
        return items
    by_label = {
        a: choice for a, choice in zip(ascii_lowercase, row.choices, strict=False) if choice
    }
    order = re.findall(r"[a-z]", row.answer.casefold())
    if sorted(order) != list(by_label):
        raise Refusal("List the items in the right order, or give every letter once as the answer.")
    return [by_label[letter] for letter in order]


def _options(row: Row, rich: RichText) -> list[Option]:
    choices, picked = row.choices, picked_options(row)
    if not any(choices):
        wrong = row.cells.get("wrong", [])
        right = [part.strip() for part in row.answer.split(" | ")]
        choices = right + (parts_of(wrong[0], "|\n") if len(wrong) == 1 else wrong)
        picked = set(range(len(right)))
    elif not row.answer:
        raise Refusal("It has no right answer.")
    elif not picked:
        raise Refusal(f"The answer “{row.answer[:40]}” is not one of its options.")
    feedback = [*row.cells.get("feedback", []), *[""] * len(choices)]
    return [
        drafts.option(
            rich.html(choice, row.style), float(i in picked), rich.html(feedback[i], row.style)
        )
        for i, choice in enumerate(choices)
    ]
