"""QTI 2.0 to 2.2: one `assessmentItem` to a file."""

import copy
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from textbook.errors import Refusal
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.drafts import Draft
from textbook.formats.banks.gaps import GAP, Gap, fill_gaps
from textbook.formats.banks.rich import RichText
from textbook.formats.data import Option
from textbook.formats.numbers import number

_INLINE = ("textEntryInteraction", "inlineChoiceInteraction")
_FEEDBACK = ("feedbackInline", "feedbackBlock", "modalFeedback")


def read(element: Element, bank: BankBuilder) -> None:
    with bank.item(f"“{element.get('title', 'item')[:60]}”"):
        bank.add(_Item(element, bank.rich).draft())


class _Item:
    def __init__(self, element: Element, rich: RichText) -> None:
        self.element, self.rich = element, rich
        self.declared = {d.get("identifier"): d for d in element.iterfind("responseDeclaration")}
        self.feedback = self._feedback()

    def draft(self) -> Draft:
        if self.element.get("adaptive") == "true":
            raise drafts.unsupported("adaptive")
        if self.element.find("templateProcessing") is not None:
            raise drafts.unsupported("calculated")
        draft = self._question()
        draft.name = self.element.get("identifier", "")
        draft.if_right = self.feedback.get("correct", "")
        draft.if_wrong = self.feedback.get("incorrect", "")
        draft.explanation = self.feedback.get("", "")
        draft.feedback = list(self.feedback.values())
        draft.points = self.element.findtext(
            "outcomeDeclaration[@identifier='MAXSCORE']//value", ""
        )
        if draft.kind == "short" and self.element.find(".//*[@caseSensitive='false']") is None:
            draft.lost.append(drafts.LETTER_CASE)
        if self.element.xpath(".//rubricBlock[not(contains(@view, 'candidate'))]"):
            draft.lost.append("notes for markers")
        return draft

    def html(self, element: Element) -> str:
        """What students see of the element before they answer."""
        shown = copy.deepcopy(element)
        for rubric in shown.iter("rubricBlock"):
            rubric.tag = "div" if "candidate" in rubric.get("view", "") else "feedbackBlock"
        etree.strip_elements(shown, *_FEEDBACK, with_tail=False)
        for interaction in _interactions(shown):
            prompt = interaction.findall("prompt")
            gap = GAP if interaction.tag in _INLINE else None
            interaction.tag, interaction.text = "span" if gap else "div", gap
            interaction[:] = prompt
        inner = (etree.tostring(child, encoding="unicode", method="html") for child in shown)
        return self.rich.html(escape(shown.text or "") + "".join(inner), "html")

    def _feedback(self) -> dict[str, str]:
        """By what calls it up: an option's identifier, "correct", "incorrect", or else ""."""
        choices = {c.get("identifier") for c in self.element.iter("simpleChoice", "inlineChoice")}
        causes = {}
        for branch in self.element.iter("responseIf", "responseElseIf"):
            for value in branch.iterfind("setOutcomeValue//baseValue"):
                causes[value.text] = _cause(branch[0])
        for value in self.element.iterfind(".//responseElse/setOutcomeValue//baseValue"):
            causes[value.text] = "incorrect"
        found: dict[str, str] = {}
        for block in self.element.iter(*_FEEDBACK):
            name = block.get("identifier", "")
            cause = name if name in choices else causes.get(name) or name.lower()
            cause = cause if cause in choices or cause in ("correct", "incorrect") else ""
            found[cause] = f"{found.get(cause, '')} {self.html(block)}".strip()
        return found

    def _question(self) -> Draft:
        body = self.element.find("itemBody")
        interactions = [] if body is None else _interactions(body)
        if body is None or not interactions:
            raise drafts.unsupported("description")
        if len(interactions) > 1 and any(each.tag not in _INLINE for each in interactions):
            raise Refusal("Questions in several parts are not supported.")
        if len(interactions) > drafts.MAX_OPTIONS:
            raise Refusal(f"It has more than the limit of {drafts.MAX_OPTIONS} gaps.")
        gaps = [self._gap(interaction) for interaction in interactions]
        if len(gaps) > 1 and self.element.find(".//not/stringMatch") is not None:
            raise Refusal("Gaps that take different answers in any order are not supported.")
        return fill_gaps(self.html(body), gaps)

    def _gap(self, interaction: Element) -> Gap:
        if interaction.tag == "extendedTextInteraction":
            return "open", []
        declared = self.declared.get(interaction.get("responseIdentifier"))
        if declared is None:
            raise Refusal("It has no right answer.")
        right = [(value.text or "").strip() for value in declared.iterfind("correctResponse/value")]
        weights, otherwise = _weights(declared, right)
        if interaction.tag == "textEntryInteraction":
            return self._typed(declared, weights)
        choices = {
            name: drafts.option(
                self.html(choice), weights.get(name, otherwise), self.feedback.get(name, "")
            )
            for choice in interaction.iter("simpleChoice", "inlineChoice", "simpleAssociableChoice")
            if (name := choice.get("identifier"))
        }
        if interaction.tag == "matchInteraction":
            return "matching", _pairs(interaction, choices, [p for p in weights if weights[p] > 0])
        if interaction.tag == "orderInteraction":
            if sorted(right) != sorted(choices):
                raise Refusal("It does not give the right order of all its items.")
            return "ordering", [choices[name] for name in right]
        if interaction.tag not in ("choiceInteraction", "inlineChoiceInteraction"):
            raise drafts.unsupported(interaction.tag)
        options = list(choices.values())
        if declared.get("cardinality") == "multiple" and interaction.get("maxChoices") != "1":
            return "multiple", options
        is_judgement = drafts.is_true_false(options) and interaction.tag == "choiceInteraction"
        return "truefalse" if is_judgement else "choice", options

    def _typed(self, declared: Element, weights: dict[str, float]) -> Gap:
        if declared.get("baseType") not in ("float", "integer"):
            return "short", [drafts.typed(value, weight) for value, weight in weights.items()]
        tolerance = ""
        for test in self.element.iterfind(".//equal[@tolerance]"):
            tested = {variable.get("identifier") for variable in test}
            if declared.get("identifier") in tested and test.get("toleranceMode") != "exact":
                tolerance = test.get("tolerance", "").strip().partition(" ")[0]
                tolerance += "%" if test.get("toleranceMode") == "relative" else ""
        return "numeric", [drafts.numeric(v, tolerance, weight) for v, weight in weights.items()]


def _cause(condition: Element) -> str | None:
    """The one value that a condition tests for, if it is that simple."""
    values = [
        v.text if v.tag == "baseValue" else v.tag for v in condition.iter("baseValue", "correct")
    ]
    return values[0] if len(values) == 1 and next(condition.iter("not"), None) is None else None


def _interactions(element: Element) -> list[Element]:
    return [each for each in element.iterdescendants() if each.tag.endswith("Interaction")]


def _weights(declared: Element, right: list[str]) -> tuple[dict[str, float], float]:
    """The score of each value that is named, and of any other."""
    mapped = {
        entry.get("mapKey", ""): number(entry.get("mappedValue", "0"))
        for entry in declared.iterfind("mapping/mapEntry")
    }
    best = max([weight for weight in mapped.values() if weight > 0], default=1.0)
    mapping = declared.find("mapping")
    otherwise = 0.0 if mapping is None else number(mapping.get("defaultValue", "0"))
    return dict.fromkeys(right, best) | mapped, min(otherwise, 0.0)


def _pairs(interaction: Element, choices: dict[str, Option], right: list[str]) -> list[Option]:
    pairs = [pair.split() for pair in right]
    if not all(len(pair) == 2 and set(pair) <= choices.keys() for pair in pairs):
        raise Refusal("Its right answer names an item that it does not have.")
    partners = {pair[0]: pair[1] for pair in pairs}
    if len(partners) < len(pairs):
        raise Refusal("Matching with several partners to an item is not supported.")
    offered = [c.get("identifier", "") for c in interaction.iterfind("simpleMatchSet[2]/*")]
    if any("<img" in choices[name].html for name in offered if name in choices):
        raise Refusal("Each item needs a partner that is text.")
    matched = [
        Option(choice.text, choice.html, partner=choices[partners[name]].text)
        for name, choice in choices.items()
        if name in partners
    ]
    return matched + [Option("", partner=choices[name].text) for name in offered if name in choices]
