"""The background job: each question's candidate readings, and a section for those with none."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from recommender.ranking.data import Candidates, NamedConcept, Placement, Reading
from recommender.ranking.links import Homes, Link
from recommender.ranking.matches import RIVAL, Match, match_questions
from recommender.ranking.relevance import section_chances
from recommender.ranking.signals import Fit, Matcher, Query
from recommender.ranking.snippets import snippet
from recommender.ranking.weights import load_model
from textbook.concepts.data import AnnotatedBook, Annotation, Concept
from textbook.formats.data import Book, Question
from textbook.language import language
from textbook.progress import Progress, silent
from textbook.search.index import Index

KEPT = 5  # sections for each reason: answering, matching in words, teaching what is needed
LATER = 0.05  # what is left of a need that the book only teaches after the question
TWINS = 0.7  # the share of their words that two snippets have in common to be one reading


def find_candidates(
    books: Sequence[AnnotatedBook],
    taught: Collection[str] | None = None,
    progress: Progress = silent,
    *,
    generated: Collection[str] = (),
    graded_only: bool = False,
) -> dict[str, Candidates]:
    """Every question's candidates, by its key, from the body sections whose keys are `taught`.

    `generated` holds the keys of the questions that no person wrote.
    """
    progress("Finding readings", 0)
    questions = (question for each in books for question in each.book.questions)
    found = {q.key: Candidates(q.key) for q in questions if q.graded or not graded_only}
    index = Index([each.book for each in books])
    if not found or not index.sections:
        return found
    shelf, done = _Shelf(Matcher(index), books, taught), 0
    for each in books:
        for matches in match_questions(shelf.matcher, each.book, shelf.taught, generated, found):
            found |= {c.question: c for c in shelf.candidates(each.annotation, matches)}
            done += len(matches)
            progress("Finding readings", done / len(found))
    return found


def place_questions(book: Book, questions: Sequence[Question]) -> list[Placement]:
    """The body section that each question most likely tests. A book with no text places none."""
    index = Index([book])
    if not questions or not index.sections:
        return []
    queries = [Query.of(question, language(book.language)) for question in questions]
    rivals, chances = section_chances(Matcher(index), queries, load_model().weights_for(book))
    return [
        Placement(question.key, index.sections[sections[row.argmax()]].key, float(row.max()))
        for question, sections, row in zip(questions, rivals, chances, strict=True)
    ]


class _Picks(NamedTuple):
    """The sections picked for a question, and the grounds for them."""

    rows: list[int]
    links: dict[str, list[Link]]
    supports: np.ndarray
    mistaken: list[tuple[int, Concept]]


class _Shelf:
    """A course's books, from which each question's few candidates are picked."""

    def __init__(
        self, matcher: Matcher, books: Sequence[AnnotatedBook], taught: Collection[str] | None
    ) -> None:
        self.matcher, self.index, self.homes = matcher, matcher.index, Homes(books)
        self.taught = np.array([taught is None or s.key in taught for s in self.index.sections])
        self.book = {s.key: n for n, each in enumerate(books) for s in each.book.sections}
        self.bases = {k: v for each in books for k, v in each.annotation.prerequisites.items()}

    def candidates(self, annotation: Annotation, matches: list[Match]) -> Iterator[Candidates]:
        picks = [self._pick(annotation, match) for match in matches]
        fits = self.matcher.fits([match.query for match in matches], [p.rows for p in picks])
        return map(self._describe, matches, picks, fits)

    def _pick(self, annotation: Annotation, match: Match) -> _Picks:
        question, rows = match.question, self.index.rows
        links = self.homes.needed(annotation, question)
        supports = self._supports(match, links, int(match.answers.argmax()))
        mistaken = [m for m in self.homes.mistaken(annotation, question) if m[1].section in rows]
        picked = [*self._best(match.answers), *self._best(supports), *self._best(match.similarity)]
        picked += [row for _, concept in mistaken if self.taught[row := rows[concept.section]]]
        return _Picks(list(dict.fromkeys(picked)), links, supports, mistaken)

    def _describe(self, match: Match, picks: _Picks, fits: dict[int, Fit]) -> Candidates:
        question, answers, home = match.question, match.answers, int(match.answers.argmax())
        rows, links, supports, mistaken = picks
        readings = []
        for row in rows:
            key = self.index.sections[row].key
            needed = links.get(key, [])
            wrong = [(option, concept) for option, concept in mistaken if concept.section == key]
            if row == home:
                shown = _asked_term(question, needed)
            else:
                shown = _subject(needed, wrong, answers[row], supports[row])
            passage, quoted = self._excerpt(row, fits[row], shown)
            about = [link.concept for link in needed[:3]]
            about.sort(key=lambda concept: not _mentions(quoted, concept))  # the reason's first
            reading = Reading(
                key,
                passage,
                quoted,
                answers=_rounded(answers[row]),
                supports=_rounded(supports[row]),
                similarity=_rounded(match.similarity[row]),
                concepts=tuple(map(_name, about)),
                mistaken=tuple((option, _name(concept)) for option, concept in wrong),
                builds_on=tuple(self.bases.get(key, [])[:3] if self._follows(row, home) else ()),
            )
            readings.append(reading)
        return Candidates(question.key, _with_twins(readings))

    def _supports(self, match: Match, links: dict[str, list[Link]], home: int) -> np.ndarray:
        """The chance that the question builds on each section, by its text or by any concept."""
        spared = 1 - match.foundations
        for key in links.keys() & self.index.rows.keys():
            row = self.index.rows[key]
            share = LATER if self._follows(row, home) else 1
            spared[row] *= prod(1 - share * link.chance for link in links[key])
        return 1 - spared

    def _best(self, scores: np.ndarray) -> list[int]:
        scores = scores * self.taught
        rows = np.flatnonzero((scores > 0) & (scores >= np.sort(scores)[-KEPT:][0]))
        return rows[np.argsort(-scores[rows], kind="stable")[:KEPT]].tolist()

    def _follows(self, row: int, home: int) -> bool:
        first, second = (self.book[self.index.sections[each].key] for each in (row, home))
        return row > home and first == second

    def _excerpt(self, row: int, fit: Fit, concept: Concept | None) -> tuple[str, str]:
        """The passage that defines the concept or, with none, that best answers the question."""
        span = self.index.passages_of(row)
        keys = [passage.key for passage in self.index.passages[span]] if concept else []
        defined = concept is not None and concept.passage in keys
        best = keys.index(concept.passage) if concept and defined else fit.passages.argmax()
        passage = span.start + int(best)
        within = self.index.sentences_of(passage)
        sentences, skipped = self.index.sentences[within], self.index.sentence_starts[row]
        scores = fit.sentences[within.start - skipped : within.stop - skipped].tolist()
        if concept and defined:
            scores = [float(_mentions(sentence, concept)) for sentence in sentences]
        return self.index.passages[passage].key, snippet(sentences, scores)


def _mentions(text: str, concept: Concept) -> bool:
    return any(name.lower() in text.lower() for name in (concept.name, *concept.variants))


def _asked_term(question: Question, needed: list[Link]) -> Concept | None:
    """The key term that is itself the right answer, with or without an article: its definition
    answers better than the passage with most of the stem's words."""
    right = [answer.casefold().strip(". ") for answer in question.right_answers]
    named = {*right, *(answer.partition(" ")[2] for answer in right if answer.find(" ") <= 3)}
    terms = (link.concept for link in needed if link.concept.origin != "extractor")
    return next((term for term in terms if term.name.casefold() in named), None)


def _subject(
    needed: list[Link], wrong: list[tuple[int, Concept]], answers: float, supports: float
) -> Concept | None:
    """The concept that a card for another section than the question's own would be about."""
    if needed and supports > answers:
        return needed[0].concept
    return wrong[0][1] if wrong and answers < RIVAL else None


def _name(concept: Concept) -> NamedConcept:
    return NamedConcept(concept.key, concept.name)


def _rounded(score: float) -> float:
    return float(f"{score:.4g}")


def _with_twins(readings: list[Reading]) -> tuple[Reading, ...]:
    words = {reading.section: set(reading.snippet.lower().split()) for reading in readings}
    twins: dict[str, tuple[str, ...]] = {}
    for one, other in combinations(words, 2):
        shared = len(words[one] & words[other])
        if shared > TWINS * (len(words[one]) + len(words[other]) - shared):
            twins[one] = (*twins.get(one, ()), other)
            twins[other] = (*twins.get(other, ()), one)
    return tuple(replace(r, twins=twins[r.section]) if r.section in twins else r for r in readings)
