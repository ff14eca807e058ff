"""Trimming a sentence until it stands alone, and judging how well it pins down its blank."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from textbook.generation.rules import BLANK, Rules, Strength

LONGEST = 300  # characters

_REFERENCE = re.compile(
    r"""\ ?\((?:[^()]*(?:\b(?:1[5-9]|20)\d\d[a-z]?\b|n\.d\.|Figure|Table|\bsee\b)[^()]*|[^\w()]*)\)
      | \ ?\[[\d,\ –-]+\]""",
    re.VERBOSE,
)
_OTHER_NAME = re.compile(
    rf"""({BLANK}[”"]?)
      (?:\ \([^()]*\) | ,\ or\ [\w’'\ -]{{2,40}}(?:,|(?=\.$))
        | ,\ (?:\w+\ ){{1,3}}(?:called|as)\ [^,]{{2,40}},)""",
    re.VERBOSE,
)
_NOT_PROSE = re.compile(
    r"""[^\w\s.,;:'’‘"“”«»()%$/–—&-] | _  # a formula, code or a second blank
      | \w\.\w{2} | [a-z]{2}\.?\d | [a-z]{3}[A-Z]\b  # an address, or a footnote's mark
      | \b[a-h]\) | \s[.,;] | [a-z]{4}\.\ [a-z]  # an item of a list, or the hole that a link left
    """,
    re.VERBOSE,
)
_WHOLE = re.compile(r"[^\W\d].*\w[”\")]?\.[”\"]?")
_CROSS_REFERENCE = re.compile(r"(?i)(?:\w+ )?see |aka ")


class Statement(NamedTuple):
    strength: Strength
    text: str  # a sentence with a blank, or a glossary's definition
    meaning: str = ""  # a phrase that defines the concept by itself, where there is one


def read_entry(sentences: Iterable[str], names: Iterable[str]) -> Statement | None:
    """The first sentence of a glossary's entry that does more than spell out an abbreviation."""
    known = {name.lower() for name in names}
    for sentence in sentences:
        text = re.sub(r"^\([^()]*\),? *", "", _REFERENCE.sub("", sentence)).strip().rstrip(".")
        if text.lower() not in known and not text.partition(" (")[0].istitle():
            is_fit = _is_prose(text) and not _CROSS_REFERENCE.match(text)
            return Statement(Strength.GLOSSARY, text, text) if is_fit else None
    return None


def read_sentence(
    sentence: str, previous: str, rules: Rules, weakest: Strength = Strength.USES
) -> Statement | None:
    """`sentence` has a blank for its concept, and `previous` is the one before it."""
    if not _is_whole(sentence := _clean(sentence)):
        return None
    sentence = _OTHER_NAME.sub(r"\1", sentence)
    if rules.names_previous.fullmatch(sentence):
        is_wanted = weakest <= Strength.DESCRIBES
        return _join(_open(_clean(previous), rules), sentence, rules) if is_wanted else None
    sentence = _open(_cut(sentence, rules), rules)
    for strength, shape in rules.shapes:
        if strength and strength < weakest:
            break
        if match := shape.match(sentence):
            if not strength or not _stands_alone(sentence, rules) or rules.vague.search(sentence):
                return None
            if strength <= Strength.KEY and rules.passing.search(sentence):
                return None
            return Statement(strength, sentence, match.groupdict().get("meaning") or "")
    return None


def _join(previous: str, sentence: str, rules: Rules) -> Statement | None:
    text = f"{previous} {sentence}"
    is_fit = _is_whole(previous) and _stands_alone(previous, rules) and len(text) <= LONGEST
    return Statement(Strength.DESCRIBES, text) if is_fit else None


def _clean(sentence: str) -> str:
    return _REFERENCE.sub("", " ".join(sentence.split()))


def _cut(sentence: str, rules: Rules) -> str:
    """Only the clause that has the blank, or only the definition that it gives in passing."""
    clause = next((part for part in rules.clause_break.split(sentence) if BLANK in part), sentence)
    if ":" not in sentence.partition(clause)[0]:  # else it is an item of a list
        sentence = clause if sentence.endswith(clause) else f"{clause}."
    return "".join(aside.groups()) if (aside := rules.aside.match(sentence)) else sentence


def _open(sentence: str, rules: Rules) -> str:
    sentence = rules.opener.sub("", sentence)
    return sentence[:1].upper() + sentence[1:]


def _is_whole(sentence: str) -> bool:
    return bool(_WHOLE.fullmatch(sentence)) and not sentence[0].islower()


def _stands_alone(sentence: str, rules: Rules) -> bool:
    return _is_prose(sentence.replace(BLANK, "it", 1)) and not rules.leans.search(sentence)


def _is_prose(text: str) -> bool:
    is_balanced = all(text.count(left) == text.count(right) for left, right in ("()", "“”", "«»"))
    is_balanced &= text.count('"') % 2 == 0
    return 0 < len(text) <= LONGEST and is_balanced and not _NOT_PROSE.search(text)
