"""How a book writes each concept: its spellings, the articles before it, and its other names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from textbook.concepts.data import AnnotatedBook, Concept, Mention
from textbook.concepts.keys import fold
from textbook.formats.data import Book, Passage
from textbook.formats.outline.titles import is_glossary
from textbook.generation.languages import rules_for
from textbook.language import Language

_WORD_BEFORE = re.compile(r"(\w+) [“\"«]?$")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:\n])\W*$")
_HEAD = re.compile(r"(\w+)(?: (?:of|de) .*)?\W*$")
_POSSESSIVE = re.compile(r"['’]s?$")
_LONGER_WORD = re.compile(r"\w{2,}")
_NEIGHBOURS = 70  # characters
DWELT_ON = 3  # mentions in one section
SURE_WEIGHT, SURE_WEIGHT_ALONE = 0.7, 0.85  # the second is for a phrase that is used only once


class Slot(NamedTuple):
    """The grammar around a concept, which another must share to stand in its place."""

    article: str
    plural: bool


@dataclass(eq=False)
class Usage:
    concept: Concept
    tongue: Language
    weight: float  # in the section that teaches it
    home: str  # the key of the section whose questions should ask about it
    is_common: bool  # the book has its first word in lower case, so that is no one's name
    slots: Counter[Slot] = field(default_factory=Counter)
    spellings: Counter[str] = field(default_factory=Counter)  # away from a sentence's opening
    sections: Counter[str] = field(default_factory=Counter)  # its mentions in each
    aliases: set["Usage"] = field(default_factory=set)
    relatives: set["Usage"] = field(default_factory=set)  # its classes and its members

    @cached_property
    def name(self) -> str:
        name = self.concept.name
        if self.concept.origin == "extractor" and self.spellings and not name.islower():
            name = next((s for s, _ in self.spellings.most_common() if " " in s), name)
        return self.in_running_text(name)

    @cached_property
    def names(self) -> list[str]:
        every = (self.name, *self.concept.variants, *self.spellings)
        kept = {name.lower(): name for name in reversed(every) if not _POSSESSIVE.search(name)}
        return list(reversed(kept.values())) or [self.name]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.tongue.stems(self.name))

    @cached_property
    def head(self) -> str:
        return self.tongue.stem(_head(self.name))

    @cached_property
    def initials(self) -> str:
        return "".join(word[0] for word in self.name.replace("-", " ").split()).upper()

    @cached_property
    def is_plural(self) -> bool:
        return _is_plural(self.name, self.tongue)

    @cached_property
    def usual_slot(self) -> Slot | None:
        return self.slots.most_common(1)[0][0] if self.slots else None

    @cached_property
    def is_sure(self) -> bool:
        """Whether it is beyond doubt a term of the subject, even with nothing to define it."""
        is_likely = self.weight >= (SURE_WEIGHT if self.sections.total() > 1 else SURE_WEIGHT_ALONE)
        return self.concept.origin != "extractor" or (is_likely and self.is_plausible)

    @cached_property
    def is_plausible(self) -> bool:
        is_odd = rules_for(self.tongue).no_term.search(self.name) or len(self.name) < 2
        return self.concept.origin != "extractor" or not is_odd

    def is_at_home(self, section: str) -> bool:
        """Whether the section teaches it, or at least dwells on it."""
        return section == self.home or self.sections[section] >= DWELT_ON

    def in_running_text(self, spelling: str) -> str:
        """Without the capital that it has only for opening a sentence or a glossary's entry."""
        known = (seen for seen, _ in self.spellings.most_common())
        if same := next((seen for seen in known if seen.lower() == spelling.lower()), ""):
            return same
        is_plain = self.is_common and spelling[1:].islower()
        return spelling[0].lower() + spelling[1:] if is_plain else spelling

    def spelling_for(self, slot: Slot) -> str | None:
        """How it would be written in that slot, if the book ever has it in one like it."""
        alike = {slot, Slot("a", False)} if slot == Slot("the", False) else {slot}
        if slot.plural and slot.article in ("", "the"):
            alike = {Slot("", True), Slot("the", True)}
        if 5 * sum(self.slots[each] for each in alike) < max(1, self.slots.total() // 2):
            return None
        fitting = (name for name in self.names if _is_plural(name, self.tongue) == slot.plural)
        words = len(self.name.split())
        found = next((name for name in fitting if len(name.split()) == words), None)
        return found and self.in_running_text(found)


def _is_plural(spelling: str, tongue: Language) -> bool:
    head = _head(spelling)
    return head.endswith(("s", "a", "i", "ae", "en")) and fold(head, tongue)[-2:] != head[-2:]


def _head(spelling: str) -> str:
    return found[1] if (found := _HEAD.search(spelling)) else spelling


def find_slot(text: str, start: int, end: int, tongue: Language) -> Slot:
    before = _WORD_BEFORE.search(text, max(0, start - 20), start)
    article = rules_for(tongue).articles.get(before[1].lower(), "") if before else ""
    return Slot(article, _is_plural(text[start:end], tongue))


def list_mentions(annotated: AnnotatedBook) -> list[tuple[Passage, list[Mention]]]:
    """The passages of running text that name concepts, in reading order."""
    found = defaultdict(list)
    for mention in annotated.annotation.mentions:
        found[mention.section, mention.passage].append(mention)
    return [
        (passage, sorted(mentions, key=lambda mention: (mention.start, -mention.end)))
        for section in annotated.book.body
        for passage in section.passages
        if passage.kind in ("paragraph", "note", "list")
        and (mentions := found.get((section.key, passage.key)))
    ]


def study_usage(annotated: AnnotatedBook, tongue: Language) -> dict[str, Usage]:
    """By concept key."""
    weights, rules = annotated.annotation.sections, rules_for(tongue)
    words = {word for s in annotated.book.body for word in _LONGER_WORD.findall(s.text)}
    usages = {}
    for key, concept in annotated.annotation.concepts.items():
        weight = weights.get(concept.section, {}).get(key, 0.0)
        opening = _LONGER_WORD.match(concept.name)
        is_common = concept.name[:1].islower() or bool(opening and opening[0].lower() in words)
        usages[key] = Usage(concept, tongue, weight, concept.section, is_common)
    for passage, mentions in list_mentions(annotated):
        for mention in mentions:
            usages[mention.concept].sections[mention.section] += 1
            _note(usages[mention.concept], passage.text, mention.start, mention.end)
        for first, second in pairwise(mentions):
            one, other = usages[first.concept], usages[second.concept]
            if one is other or not 0 < second.start - first.end < _NEIGHBOURS:
                continue
            between = passage.text[first.end : second.start]
            if rules.alias.fullmatch(between):
                one.aliases.add(other)
                other.aliases.add(one)
            elif rules.kind_of.fullmatch(between):
                one.relatives.add(other)
                other.relatives.add(one)
    _move_out_of_glossaries(annotated.book, usages.values())
    return usages


def _move_out_of_glossaries(book: Book, usages: Iterable[Usage]) -> None:
    """A chapter's glossary only lists a concept: the section that uses it most explains it."""
    beside: dict[str, list[str]] = {}
    for chapter in book.chapters:
        lists = {section.key for section in chapter.sections if is_glossary(section.title)}
        beside |= {key: [s.key for s in chapter.sections if s.key not in lists] for key in lists}
    for usage in usages:
        if using := [key for key in beside.get(usage.home, ()) if usage.sections[key]]:
            usage.home = max(using, key=usage.sections.__getitem__)


def _note(usage: Usage, text: str, start: int, end: int) -> None:
    before, slot = text[max(0, start - 20) : start], find_slot(text, start, end, usage.tongue)
    opens = _OPENS_SENTENCE.search(before)
    if not opens:
        usage.spellings[text[start:end]] += 1
    # After an adjective, there is no telling whether it takes an article.
    word = _WORD_BEFORE.search(before)
    is_bare = opens or not word or word[1] in rules_for(usage.tongue).bare_after
    if is_bare or slot.article or slot.plural:
        usage.slots[slot] += 1
