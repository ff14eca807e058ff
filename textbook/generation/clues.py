"""Sentences and glossary entries that point to one concept, and need nothing around them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from textbook.concepts.data import AnnotatedBook, Mention
from textbook.formats.data import Passage
from textbook.generation.languages import rules_for
from textbook.generation.rules import BLANK, Strength
from textbook.generation.statements import LONGEST, Statement, read_entry, read_sentence
from textbook.generation.usage import Slot, Usage, find_slot, list_mentions
from textbook.language import Language

FEWEST_WORDS = {  # stop words aside
    Strength.GLOSSARY: 3,
    Strength.DEFINES: 4,
    Strength.DESCRIBES: 5,
    Strength.KEY: 5,
    Strength.USES: 8,
}

# Of a concept's mentions, in the section: too much is true of a word used all over the book.
LEAST_SHARE = {Strength.KEY: 0.2, Strength.USES: 0.5}

_SYMBOL = re.compile(r"\d|\b[^\WaAy]\b(?<!['’]s)")
_SAME_START = 5  # letters that two words share when one gives the other away


@dataclass(frozen=True, slots=True)
class Clue:
    usage: Usage
    section: str
    strength: Strength
    text: str
    meaning: str
    answer: str
    slot: Slot | None  # of the blank; a glossary's definition has none
    stems: frozenset[str]
    leaks: frozenset[str]  # the stems of the answer that the text gives away


def find_clues(
    annotated: AnnotatedBook, usages: Mapping[str, Usage], tongue: Language
) -> Iterator[Clue]:
    defined = {term.definition for section in annotated.book.sections for term in section.terms}
    for usage in usages.values():
        if usage.concept.definition and usage.concept.definition in defined:
            yield from _from_glossary(usage, tongue)
    if rules_for(tongue).shapes:
        for passage, mentions in list_mentions(annotated):
            yield from _from_passage(passage, mentions, usages, tongue)


def find_leaks(name: str, text: str, tongue: Language) -> frozenset[str]:
    """The stems of the name that the text has, or has a word like."""
    words = [word for word in tongue.words(text) if word not in tongue.stop_words]
    present = {*map(tongue.stem, words), *(w[:_SAME_START] for w in words if len(w) >= _SAME_START)}
    return frozenset(
        tongue.stem(word)
        for word in tongue.words(name)
        if tongue.stem(word) in present or word[:_SAME_START] in present
    )


def _from_glossary(usage: Usage, tongue: Language) -> Iterator[Clue]:
    if found := read_entry(tongue.sentences(usage.concept.definition), usage.names):
        yield from _clue(usage, usage.home, found, usage.name, None)


def _from_passage(
    passage: Passage, mentions: list[Mention], usages: Mapping[str, Usage], tongue: Language
) -> Iterator[Clue]:
    text, spans = passage.text, tongue.sentence_spans(passage.text)
    starts, has_formulas = [start for start, _ in spans], "<math" in passage.html
    for mention in mentions:
        usage, place = usages[mention.concept], bisect_right(starts, mention.start) - 1
        start, end = spans[place]
        if mention.end > end or end - start > 2 * LONGEST or not usage.is_plausible:
            continue
        blanked = text[start : mention.start] + BLANK + text[mention.end : end]
        previous = text[max(starts[place - 1], start - 2 * LONGEST) : start] if place else ""
        found = read_sentence(
            blanked, previous, rules_for(tongue), _weakest(usage, mention.section)
        )
        if not found or (has_formulas and _SYMBOL.search(found.text)):
            continue
        if _is_worth_asking(usage, found):
            answer = usage.in_running_text(text[mention.start : mention.end])
            slot = find_slot(text, mention.start, mention.end, tongue)
            yield from _clue(usage, mention.section, found, answer, slot)


def _weakest(usage: Usage, section: str) -> Strength:
    """The less a sentence pins its concept down, the surer the concept must be."""
    is_place_or_person = usage.concept.origin == "extractor" and usage.name.istitle()
    if is_place_or_person or not usage.is_at_home(section):
        return Strength.DEFINES
    share = usage.sections[section] / usage.sections.total()
    allowed = (strength for strength, least in LEAST_SHARE.items() if share >= least)
    return min(allowed, default=Strength.DESCRIBES) if usage.is_sure else Strength.DESCRIBES


def _is_worth_asking(usage: Usage, found: Statement) -> bool:
    """A doubtful concept must be what the sentence names, or recur and be its subject."""
    if usage.is_sure:
        return True
    recurs = usage.sections.total() > 1
    if found.strength >= Strength.DEFINES:
        return recurs or found.text.rstrip('.”"»').endswith(BLANK)
    return recurs and found.text.startswith(BLANK)


def _clue(
    usage: Usage, section: str, found: Statement, answer: str, slot: Slot | None
) -> Iterator[Clue]:
    """Nothing, if the text says too little or names the concept."""
    tongue = usage.tongue
    stems = frozenset(tongue.stems(found.text))
    names = [*usage.names, *(alias.name for alias in usage.aliases)]
    is_named = any(stems.issuperset(tongue.stems(name)) for name in names)
    told = set(tongue.stems(found.meaning)) or stems
    if len(told - usage.stems) >= FEWEST_WORDS[found.strength] and not is_named:
        leaks = find_leaks(answer, found.text, tongue)
        yield Clue(usage, section, *found, answer, slot, stems, leaks)
