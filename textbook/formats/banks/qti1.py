"""QTI 1.2, as Canvas, Blackboard, Respondus and Common Cartridges write it."""

import re
from dataclasses import dataclass, replace
from html import escape

from lxml.etree import _Element as Element

from textbook.errors import Refusal
from textbook.formats.banks import drafts
from textbook.formats.banks.builder import BankBuilder
from textbook.formats.banks.drafts import Draft
from textbook.formats.banks.gaps import GAP, Gap, fill_gaps
from textbook.formats.banks.rich import RichText, Style
from textbook.formats.data import Option
from textbook.formats.numbers import number

_UNSUPPORTED = re.compile(
    r"calculated|formula|file.(?:upload|response)|text.only|hot.?spot|jumbled|bowl|opinion|either"
    r"|categori[sz]ation|pattern"
)
_RESPONSES = ("response_lid", "response_str", "response_num", "response_xy", "response_grp")
_MATERIALS = ("mattext", "matemtext", "mat_formattedtext", "matimage", "matapplication")
_STYLES: dict[str, Style] = {"text/html": "html", "html": "html", "text/plain": "plain"}
_RIGHT, _WRONG = ("correct_fb", "correct"), ("general_incorrect_fb", "incorrect")
_GENERAL = ("general_fb", "solution")


def read(items: list[tuple[str, Element]], bank: BankBuilder) -> None:
    """`items` come from every file of the upload, each with that file's name."""
    # Canvas writes a quiz twice, the second time with only the kinds that cartridges allow.
    fuller = {name.rpartition("/")[2].partition(".")[0] for name, _ in items if "non_cc_" in name}
    items = [(name, item) for name, item in items if name.partition("/")[0] not in fuller]
    # It also keeps each question of a quiz in a bank, where it may be out of date.
    in_quizzes = {_identity(item) for _, item in items if _identity(item) != item.get("ident")}
    seen = set()
    for name, item in items:
        bank.rich.base = name
        shown = (_identity(item), *(text.text for text in item.iter(*_MATERIALS)))
        with bank.item(f"line {item.sourceline}, “{item.get('title', 'item')[:60]}”"):
            if shown in seen or item.get("ident") in in_quizzes:
                raise Refusal("It repeats another question of this upload.")
            seen.add(shown)
            bank.add(_Item(item, bank.rich).draft())


def _field(item: Element, label: str) -> str:
    fields = item.iterfind("itemmetadata/qtimetadata/qtimetadatafield")
    found = (f.findtext("fieldentry", "") for f in fields if f.findtext("fieldlabel") == label)
    return next(found, "").strip()


def _hints(feedback: Element) -> bool:
    return feedback.find("hint") is not None or feedback.get("ident") == "hint"


def _identity(item: Element) -> str:
    return (
        _field(item, "assessment_question_identifierref")
        or item.get("ident")
        or item.findtext("itemmetadata/bbmd_asi_object_id", "")
    )


@dataclass(frozen=True)
class _Rule:
    """What one `respcondition` tests, and the score and feedback that follow."""

    tests: list[Element]  # those that are not negated
    score: float
    feedback: list[str]

    def values(self, response: Element, *tags: str) -> list[str]:
        return [
            (test.text or "").strip()
            for test in self.tests
            if test.tag in tags and test.get("respident") in (response.get("ident"), None)
        ]


def _rule(condition: Element) -> _Rule:
    tests = condition.iter("varequal", "varsubstring", "vargte", "vargt", "varlte", "varlt")
    links = [link.get("linkrefid", "") for link in condition.iterfind("displayfeedback")]
    setting = condition.find("setvar")
    if setting is None:  # Blackboard marks a right answer by its feedback alone
        score = 100.0 * ("correct" in links)
    else:
        amount = (setting.text or "0").strip()
        score = 100 if amount.endswith(".max") else number(amount)
        score *= -1 if setting.get("action") == "Subtract" else 1
    positive = [test for test in tests if next(test.iterancestors("not"), None) is None]
    return _Rule(positive, score, [i for i in links if i not in _RIGHT + _WRONG + _GENERAL])


class _Item:
    def __init__(self, element: Element, rich: RichText) -> None:
        self.element, self.rich = element, rich
        declared = _field(element, "question_type") or _field(element, "cc_profile")
        self.type = (declared or element.findtext("itemmetadata/bbmd_questiontype", "")).lower()
        if _UNSUPPORTED.search(self.type):
            raise drafts.unsupported(self.type)
        if sum(1 for _ in element.iter("respcondition", "response_label")) > 5000:
            raise Refusal("It has more than the limit of 5,000 options and scoring rules.")
        self.responses = list(element.iter(*_RESPONSES))
        self.rules = [_rule(condition) for condition in element.iter("respcondition")]
        self.feedback = {
            f.get("ident", ""): self.html(f)
            for f in element.iterfind("itemfeedback")
            if not _hints(f)
        }

    def draft(self) -> Draft:
        draft = self._question()
        draft.name = _identity(self.element)
        draft.explanation, draft.if_right, draft.if_wrong = (
            "".join(self.feedback.get(name, "") for name in names)
            for names in (_GENERAL, _RIGHT, _WRONG)
        )
        item = self.element
        draft.feedback = list(self.feedback.values())
        draft.hints = drafts.joined(*map(self.html, filter(_hints, item.iterfind("itemfeedback"))))
        draft.points = _field(item, "points_possible") or _field(item, "cc_weighting")
        draft.points = draft.points or item.findtext("itemmetadata/qmd_absolutescore_max", "")
        if draft.kind == "short" and item.find(".//conditionvar//*[@case='Yes']") is not None:
            draft.lost.append(drafts.LETTER_CASE)
        return draft

    def html(self, element: Element | None, gaps: bool = False) -> str:
        """What the element shows, without the responses inside it."""
        parts = []
        for child in () if element is None else element:
            if child.tag in _MATERIALS:
                parts.append(self._material(child))
            elif child.tag in _RESPONSES and gaps and child.tag != "response_lid":
                parts.append(GAP)
            elif child.tag not in ("response_label", "altmaterial", *_RESPONSES):
                apart = child.get("class") in ("RESPONSE_BLOCK", "RIGHT_MATCH_BLOCK")
                parts.append("" if apart else self.html(child, gaps))
        return " ".join(filter(None, parts))

    def _material(self, material: Element) -> str:
        if material.tag in ("matimage", "matapplication"):
            address = material.get("uri") or (material.text and f"data:;base64,{material.text}")
            return self.rich.html(f'<img src="{escape(address)}">', "html") if address else ""
        declared = material.get("texttype") or material.get("type", "")
        return self.rich.html(material.text or "", _STYLES.get(declared.lower(), "auto"))

    def _question(self) -> Draft:
        responses = self.responses
        stem = self.html(self.element.find("presentation"), gaps=len(responses) > 1)
        if not responses:
            raise drafts.unsupported("description")
        if "essay" in self.type or self.type == "short response":
            return Draft("open", stem)
        if any(response.tag in ("response_xy", "response_grp") for response in responses):
            raise drafts.unsupported(self.type or "hotspot or grouping")
        named = [r for r in responses if self._mark(r) in stem]
        if "matching" in self.type or (len(responses) > 1 and not named and GAP not in stem):
            return Draft("matching", stem, [o for r in responses for o in self._pair(r)])
        if named or len(responses) > 1:
            responses = sorted(responses, key=lambda response: stem.find(self._mark(response)))
            for response in named:
                stem = stem.replace(self._mark(response), GAP, 1)
        elif responses[0].find("material") is not None and not stem:
            stem = self.html(responses[0])
        return fill_gaps(stem, [self._gap(response) for response in responses])

    def _mark(self, response: Element) -> str:
        """How Canvas and Blackboard write the response's place in the stem."""
        name = response.findtext("material/mattext") or response.get("ident", "")
        return f"[{escape(name, quote=False)}]"

    def _gap(self, response: Element) -> Gap:
        if response.tag != "response_lid":
            return self._typed(response)
        labels = {label.get("ident", ""): label for label in response.iter("response_label")}
        marks = self._marks(response)
        options = {
            name: drafts.option(self.html(label), *marks.get(name, (0.0, self._told(name))))
            for name, label in labels.items()
        }
        listed = list(options.values())
        if "blanks" in self.type:  # every spelling listed is accepted, but only one is scored
            return "short", [drafts.typed(o.text, 1, o.feedback) for o in listed]
        cardinality = response.get("rcardinality", "").lower()
        if cardinality == "ordered":
            order = [name for name, (score, _) in marks.items() if score > 0]
            if sorted(order) != sorted(options):
                raise Refusal("It does not give the right order.")
            return "ordering", [options[name] for name in order]
        if cardinality == "multiple":
            return "multiple", listed
        is_judgement = drafts.is_true_false(listed) and ("true" in self.type or not self.type)
        return "truefalse" if is_judgement else "choice", listed

    def _told(self, *names: str) -> str:
        return "".join(self.feedback.get(name, "") for name in dict.fromkeys(names))

    def _marks(self, response: Element) -> dict[str, tuple[float, str]]:
        """The score and the feedback for each value that a rule names."""
        scores: dict[str, list[float]] = {}
        links: dict[str, list[str]] = {}
        for rule in self.rules:
            for value in rule.values(response, "varequal"):
                scores.setdefault(value, []).append(rule.score)
                links.setdefault(value, [value]).extend(rule.feedback)
        return {
            v: (max(s) if max(s) > 0 else min(s), self._told(*links[v])) for v, s in scores.items()
        }

    def _typed(self, response: Element) -> Gap:
        fib = response.find("render_fib[@fibtype]")
        is_text = fib is None or fib.get("fibtype") == "String"
        if response.tag == "response_num" or not is_text or "numeric" in self.type:
            return "numeric", [o for rule in self.rules for o in self._ranges(rule, response)]
        options = [drafts.typed(value, *mark) for value, mark in self._marks(response).items()]
        options += [
            drafts.pattern(f"*{value}*", rule.score, self._told(*rule.feedback))
            for rule in self.rules
            for value in rule.values(response, "varsubstring")
        ]
        return "short" if options or self.type else "open", options

    def _ranges(self, rule: _Rule, response: Element) -> list[Option]:
        exact, low, high = (
            rule.values(response, *tags)
            for tags in (["varequal"], ["vargte", "vargt"], ["varlte", "varlt"])
        )
        feedback = self._told(*rule.feedback)
        options = [drafts.numeric(value, "", rule.score, feedback) for value in exact]
        if not (low and high):
            return options
        wide = drafts.between(number(low[0]), number(high[0]), rule.score, feedback)
        return [replace(wide, text=options[0].text) if options else wide]

    def _pair(self, response: Element) -> list[Option]:
        """The response's item with its partner, then every partner on offer as a spare."""
        labels = list(response.iter("response_label"))
        shared = self.element.findall(".//flow[@class='RIGHT_MATCH_BLOCK']/flow")
        partners = [drafts.words(self.html(shown)) for shown in shared or labels]
        marks = self._marks(response)
        right = [
            partner
            for label, partner in zip(labels, partners, strict=False)
            if marks.get(label.get("ident", ""), (0, ""))[0] > 0
        ]
        item = self.html(response.getparent() if shared else response)
        spares = [Option("", partner=partner) for partner in partners]
        return [drafts.option(item, partner="".join(right[:1])), *spares]
