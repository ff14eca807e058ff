"""Gathering a vocabulary: people's concepts first, and the extractor's where those run short."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textbook.concepts.abbreviations import ShortForms
from textbook.concepts.corpus import Corpus
from textbook.concepts.corrections import correct, lessons, reviewed
from textbook.concepts.data import Correction, ExpertConcept, Phrases
from textbook.concepts.everyday import without_everyday_words
from textbook.concepts.extractors import extract_from
from textbook.concepts.face.nouns import established
from textbook.concepts.face.scores import LIKELY, Scores, score
from textbook.concepts.methods import DEFAULT
from textbook.concepts.terms import spelled_out, spellings
from textbook.concepts.vocabulary import Vocabulary
from textbook.errors import Refusal
from textbook.formats.data import Book, Section
from textbook.formats.outline.titles import is_glossary, is_study_aid
from textbook.language import language
from textbook.progress import Progress

_WELL_MARKED = 0.5  # of the number of concepts that the extractor expects
_SURE = 0.5  # the chance that adds a concept to a well-marked or recurring section
_TOP, _TOP_WHERE_MARKED = 10, 2  # for a section, from the methods that give no chances


@dataclass
class Gatherer:
    book: Book
    method: str
    expert: Sequence[ExpertConcept]
    progress: Progress

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus(self.book.body, language(self.book.language))

    @cached_property
    def scores(self) -> Scores:
        """`face` is asked whatever the method, for it also knows where a concept is taught."""
        return score(self.corpus)

    def gather(self, corrections: Sequence[Correction]) -> tuple[Vocabulary, Scores]:
        """The vocabulary, and the scores after learning from what people have said."""
        said = self._stated()
        marked = self._well_marked(said)
        correct(said, corrections)
        learned = lessons(said, marked | reviewed(corrections))
        scores = self.scores.after(learned)
        vocabulary = self._stated()
        if not self.expert:
            phrases = self._extracted(scores, marked, bool(learned.complete))
            phrases = without_everyday_words(phrases, scores, vocabulary, self.book.questions)
            for phrase, confidence in phrases:
                vocabulary.propose(phrase, confidence)
        correct(vocabulary, corrections)
        return vocabulary, scores

    def _stated(self) -> Vocabulary:
        """The expert's and the author's concepts. The text decides on a study aid's terms."""
        vocabulary = Vocabulary(self.corpus, self._short_forms)
        tongue = self.corpus.language
        body = {section.key for section in self.corpus.sections}
        teaching = {s.key for s in self.corpus.sections if not _only_repeats(s)}
        for concept in self.expert:
            names = [*spellings(concept.name, tongue), *concept.variants]
            vocabulary.add(names, "instructor", self._section(concept), concept.definition)
        for section in sorted(self.book.sections, key=lambda section: section.key not in teaching):
            for term in section.terms:
                if term.name.strip() and (section.key in body or term.definition):
                    place = section.key if section.key in teaching else ""
                    names = spellings(term.name, tongue)
                    names += spelled_out(term.name, term.definition, tongue)
                    vocabulary.add(names, "author", place, term.definition)
        return vocabulary

    def _section(self, concept: ExpertConcept) -> str:
        if concept.section and concept.section.casefold() not in self._section_names:
            raise Refusal(
                f"The concept “{concept.name}” names the section “{concept.section}”, "
                "which is no key or title of a section in the book."
            )
        return self._section_names.get(concept.section.casefold(), "")

    def _well_marked(self, stated: Vocabulary) -> set[str]:
        """The marked sections, if they hold so many terms that few can have been left unmarked."""
        marked = {section for entry in stated for section in entry.sections}
        places = [place for place, s in enumerate(self.corpus.sections) if s.key in marked]
        expected = self.scores.chances[np.isin(self.scores.found.section, places)].sum()
        marks = sum(len(entry.sections) for entry in stated)
        return marked if marks >= _WELL_MARKED * expected else set()

    def _extracted(self, scores: Scores, marked: set[str], calibrated: bool) -> Phrases:
        """Unless `calibrated` by a complete section, marks change the order, not the number."""
        if self.method != DEFAULT:
            return [
                (phrase, 0.5)
                for section, phrases in self._ranked.items()
                for phrase, _ in phrases[: _TOP_WHERE_MARKED if section in marked else _TOP]
            ]
        chances, likely = scores.chances, LIKELY
        if not calibrated and (expected := (self.scores.chances >= LIKELY).sum()):
            likely = np.sort(chances)[-expected]
        sections, found = self.corpus.sections, scores.found
        least = LIKELY if len(marked) > len(sections) / 2 else 0
        strict = np.array([section.key in marked for section in sections]) | self.corpus.recurring
        sure = (chances >= _SURE) & established(found)
        wanted = np.where(strict[found.section], sure, chances >= least)
        rows = np.concatenate(scores.chosen(likely))
        return [(found.text(row), float(chances[row])) for row in rows[wanted[rows]]]

    @cached_property
    def _ranked(self) -> dict[str, Phrases]:
        return extract_from(self.corpus, self.method, _TOP, self.progress)

    @cached_property
    def _short_forms(self) -> ShortForms:
        return ShortForms(self.corpus)

    @cached_property
    def _section_names(self) -> dict[str, str]:
        titles = {s.title.casefold(): s.key for s in reversed(self.corpus.sections) if s.title}
        return titles | {section.key.casefold(): section.key for section in self.corpus.sections}


def _only_repeats(section: Section) -> bool:
    lists_terms = is_glossary(section.title) and all(term.definition for term in section.terms)
    return lists_terms or is_study_aid(section.title)
