"""The few concepts that each question needs."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property

from textbook.concepts.absent import Passages
from textbook.concepts.data import Correction
from textbook.concepts.naming import Named, name_concepts
from textbook.concepts.teaching import Taught
from textbook.concepts.vocabulary import Entry, Vocabulary
from textbook.formats.data import Question

ANSWER, STEM, ABSENT = 1.0, 0.8, 0.7  # the weight of a concept by where it was found
_MOST = 4
_WIDESPREAD = 0.25  # the share of sections past which a word is the book's everyday language
_FEW_SECTIONS = 6
_ALL_OF_THEM = re.compile(r"(all|both)\b.{0,20}\b(above|these|options|answers|[a-e])\W*", re.I)

Links = dict[str, float]


class Linker:
    def __init__(self, vocabulary: Vocabulary, concepts: Sequence[Taught]) -> None:
        self._vocabulary, self._concepts = vocabulary, concepts
        self._taught = {taught.entry: taught for taught in concepts}
        self._places = {s.key: place for place, s in enumerate(vocabulary.corpus.sections)}

    def link(
        self, questions: Sequence[Question], corrections: Sequence[Correction], by_meaning: bool
    ) -> tuple[dict[str, Links], dict[str, list[list[str]]]]:
        """What each question needs, and what each of its options names."""
        decided: dict[str, dict[Entry, bool]] = defaultdict(dict)
        for correction in corrections:
            entry = self._vocabulary.find(correction.concept)
            if correction.action in ("link", "unlink") and entry and entry in self._taught:
                decided[correction.question][entry] = correction.action == "link"
        needs, options = {}, {}
        names = name_concepts(questions, self._vocabulary, set(self._taught), by_meaning)
        for question, named in zip(questions, names, strict=True):
            weights = self._decide(question, named, decided[question.key])
            best = sorted(weights, key=lambda entry: -weights[entry])
            needs[question.key] = {entry.key: round(weights[entry], 3) for entry in best}
            options[question.key] = [[entry.key for entry in option] for option in named.options]
        return needs, options

    def _decide(
        self, question: Question, named: Named, decided: dict[Entry, bool]
    ) -> dict[Entry, float]:
        section = self._places.get(question.section or "")
        weights = self._named(question, named, section)
        is_at_home = section is None or any(self._taught[e].section == section for e in weights)
        if not (weights and is_at_home) and (guess := self._guess(question, section, ())):
            weights.setdefault(guess, ABSENT)
        weights = {entry: weight for entry, weight in weights.items() if decided.get(entry, True)}
        weights |= {entry: ANSWER for entry, wanted in decided.items() if wanted}
        if not weights and question.graded and (guess := self._guess(question, section, decided)):
            weights[guess] = ABSENT
        return weights

    def _guess(
        self, question: Question, section: int | None, decided: Container[Entry]
    ) -> Entry | None:
        likely = self._passages.concepts_for(question, section) if self._concepts else ()
        return next((taught.entry for taught in likely if taught.entry not in decided), None)

    def _named(self, question: Question, named: Named, section: int | None) -> dict[Entry, float]:
        every = question.kind in ("matching", "ordering") or any(
            map(_ALL_OF_THEM.fullmatch, question.right_answers)
        )
        weights = dict.fromkeys(named.stem, STEM)
        for option, entries in zip(question.options, named.options, strict=True):
            if every or option.weight > 0:
                weights |= dict.fromkeys(entries, ANSWER)
        weights = {e: w * self._relevance(self._taught[e], section) for e, w in weights.items()}
        best = sorted(filter(weights.get, weights), key=lambda entry: -weights[entry])
        return {entry: weights[entry] for entry in best[: None if every else _MOST]}

    def _relevance(self, taught: Taught, section: int | None) -> float:
        """How surely a question on that section needs a concept that it names."""
        widespread = len(taught.counts) > max(_FEW_SECTIONS, _WIDESPREAD * len(self._places))
        if taught.section == section or (section is None and not widespread):
            return 0.6 if widespread else 1.0
        if widespread or (
            section is not None and taught.section > section and not taught.counts[section]
        ):
            return 0.0
        return min(1.0, 0.5 + taught.entry.confidence)

    @cached_property
    def _passages(self) -> Passages:
        return Passages(self._vocabulary.corpus, self._concepts)
