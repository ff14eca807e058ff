"""Terms as authors write them, with asides in brackets: "gross domestic product (GDP)"."""

import re

from textbook.concepts.abbreviations import is_short_form, long_form_length
from textbook.language import WORD, Language

_ASIDE = re.compile(r"\s\(([^()]{1,100})\)(?=\s|$)")
_OPENING = re.compile(r"[^.:;,(]{1,100}(?=[.:;,(]|$)")
_SYNONYM = re.compile(r"(?:also|or|plural|singular|pl\.|sing\.)[,:]?\s+(?:called |known as )?(.+)")


def spellings(term: str, language: Language) -> list[str]:
    """The term without its asides, then the other names that those give it."""
    term = " ".join(term.split())
    name = _ASIDE.sub("", term).strip(" ,;:") or term
    names = [name]
    for aside in _ASIDE.finditer(term):
        before, after = term[: aside.start()], term[aside.end() :]
        if synonym := _SYNONYM.fullmatch(aside[1]):
            names.append(synonym[1] + after)
        elif is_short_form(aside[1]):
            words = WORD.findall(before)
            length = long_form_length(words, aside[1], language.stop_words) or len(words)
            names.append(" ".join([*words[: len(words) - length], aside[1]]) + after)
        elif is_short_form(before):
            names.append(aside[1] + after)
    return names


def spelled_out(term: str, definition: str, language: Language) -> list[str]:
    """The long form of a glossary's short one, as in "WAN: Wide Area Network. A network that…"."""
    opening = _OPENING.match(definition)
    if not opening or not is_short_form(term):
        return []
    words = WORD.findall(opening[0])
    initials = long_form_length(words, term, language.stop_words) == len(words) <= len(term) + 1
    return [opening[0].strip()] if words and initials else []
