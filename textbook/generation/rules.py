"""What a defining sentence looks like in a language, and what one that needs its context does.

Patterns see a sentence with its concept already replaced by `BLANK`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

BLANK = "____"
_PARTING = re.compile(r"\s\|\s")
_NEVER = re.compile("(?!)")


class Strength(IntEnum):
    """How surely a clue fits its concept and no other."""

    USES = 1  # the concept has some part in what it says
    KEY = 2  # the concept is its subject
    DESCRIBES = 3
    DEFINES = 4
    GLOSSARY = 5


@dataclass(frozen=True, slots=True)
class Rules:
    # Strongest first. The first that matches from the sentence's start decides, and None rules it
    # out. A group `meaning` holds a phrase that defines the concept by itself.
    shapes: tuple[tuple[Strength | None, re.Pattern[str]], ...] = ()
    clause_break: re.Pattern[str] = _NEVER  # between two statements that each stand alone
    aside: re.Pattern[str] = _NEVER  # a sentence that defines in passing; its groups make another
    names_previous: re.Pattern[str] = _NEVER  # it only names what the last one said
    passing: re.Pattern[str] = _NEVER  # a story or a worked example, not worth recalling
    opener: re.Pattern[str] = _NEVER  # a link to the sentence before, which can be cut off
    leans: re.Pattern[str] = _NEVER  # on something outside the sentence
    vague: re.Pattern[str] = _NEVER  # it would be as true of other concepts
    no_term: re.Pattern[str] = _NEVER  # a phrase that an extractor took for one
    alias: re.Pattern[str] = _NEVER  # what stands between two names of one thing
    kind_of: re.Pattern[str] = _NEVER  # between a thing and what may be its class, or its equal
    articles: Mapping[str, str] = field(default_factory=dict)  # each with the group that it is in
    bare_after: frozenset[str] = frozenset()  # words after which an article would show, if needed
    either_article: Mapping[str, str] = field(default_factory=dict)  # that hides the next sound
    ask_term: str = BLANK + ": {}"
    ask_meaning: str = ""
    ask_pairs: str = ""


def any_of(words: str) -> str:
    """A pattern for any of these phrases, which " | " parts. Line breaks only lay them out."""
    return "(?:" + "|".join(phrase.strip() for phrase in _PARTING.split(words)) + ")"


def either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)
