"""Applying an instructor's decisions to a vocabulary, and what the extractor learns from them."""

from collections.abc import Sequence

from textbook.concepts.data import Correction
from textbook.concepts.face.learning import Lessons
from textbook.concepts.vocabulary import Vocabulary


def correct(vocabulary: Vocabulary, corrections: Sequence[Correction]) -> None:
    """A section that a new edition has dropped is passed over; the rest of a decision holds."""
    sections = {section.key for section in vocabulary.corpus.sections}
    for correction in corrections:
        phrase = " ".join(correction.phrase.split())
        section = correction.section if correction.section in sections else ""
        match correction.action:
            case "add" if phrase:
                vocabulary.add([phrase], "instructor", section).origin = "instructor"
            case "remove":
                vocabulary.remove(correction.concept)
            case "rename" if phrase:
                entry = vocabulary.keep(correction.concept)
                entry.name = phrase
                vocabulary.lead(vocabulary.key(phrase), entry)
            case "merge":
                vocabulary.merge(correction.concept, correction.into)
            case "split" if phrase:
                vocabulary.split(correction.concept, phrase)
            case "link":
                vocabulary.keep(correction.concept)
            case "review" if section:
                _confirm(vocabulary, section, correction.concepts or ())


def reviewed(corrections: Sequence[Correction]) -> set[str]:
    return {correction.section for correction in corrections if correction.action == "review"}


def lessons(vocabulary: Vocabulary, complete: set[str]) -> Lessons:
    """From a vocabulary that holds only what people have said."""
    learned = Lessons(complete=complete, rejected=vocabulary.removed)
    for entry in vocabulary:
        for section in entry.sections:
            learned.concepts.setdefault(section, []).append(entry.key)
    return learned


def _confirm(vocabulary: Vocabulary, section: str, keys: Sequence[str]) -> None:
    for key in keys:
        entry = vocabulary.keep(key)
        entry.sections = entry.sections or [section]
