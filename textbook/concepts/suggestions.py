"""What to show an instructor who reviews concepts, after Wang et al.'s expert-machine loop."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from textbook.concepts.corpus import Corpus
from textbook.concepts.corrections import reviewed
from textbook.concepts.data import Annotation, Correction, Suggestion, Suggestions
from textbook.concepts.face.nouns import established
from textbook.concepts.face.scores import LIKELY, POSSIBLE, Scores
from textbook.concepts.mentions import find_runs
from textbook.concepts.teaching import Taught
from textbook.concepts.vocabulary import Entry, Vocabulary
from textbook.formats.data import Book, Passage, Section

_LISTED = 30
_LAST_REVIEWS = 3
_SETTLED = 0.1  # changes for each concept reviewed


def suggest(
    book: Book,
    annotation: Annotation,
    concepts: Sequence[Taught],
    vocabulary: Vocabulary,
    before: Scores,
    after: Scores,
    corrections: Sequence[Correction],
) -> Suggestions:
    """`before` and `after` are the extractor's scores without and with what people taught it."""
    done = reviewed(corrections)
    unsure = [taught for taught in concepts if not taught.entry.vouched]

    core = _set_apart(book, vocabulary)
    ordinary = [taught for taught in unsure if taught.entry not in core]

    def listed(reasons: Iterator[tuple[Taught, str]]) -> tuple[Suggestion, ...]:
        pairs = ((annotation.concepts[t.key], reason) for t, reason in islice(reasons, _LISTED))
        return tuple(Suggestion(c.name, c.key, c.section, reason) for c, reason in pairs)

    return Suggestions(
        missing=tuple(islice(_missing(vocabulary, after, done), _LISTED)),
        doubtful=listed(_doubtful(ordinary, len(annotation.sections))),
        rare=listed(_rare(unsure)),
        new=listed(_new(unsure, before, after)),
        next_section=_next_section(after, done),
        settled=_settled(annotation, corrections),
    )


def _missing(vocabulary: Vocabulary, scores: Scores, done: set[str]) -> Iterator[Suggestion]:
    """Phrases that tell much about their section, though the extractor passed them over."""
    found, sections = scores.found, scores.found.corpus.sections
    sizes = np.bincount(found.corpus.section, minlength=len(sections))
    share = found.count / found.in_book(found.count)
    information = share * np.log(share * sizes.sum() / sizes[found.section])
    merit = np.maximum(information, 0.01) * scores.chances * (found.count > 1) * (share > 0.5)
    merit *= established(found) & (scores.chances >= POSSIBLE)
    for row in np.argsort(-merit, kind="stable")[: np.count_nonzero(merit)]:
        key, section = found.key(row), sections[found.section[row]].key
        if not vocabulary.find(key) and key not in vocabulary.removed and section not in done:
            elsewhere = "nowhere else" if share[row] == 1 else "less in the rest of the book"
            reason = f"Used {found.count[row]} times in this section, and {elsewhere}."
            yield Suggestion(found.text(row), "", section, reason)


def _set_apart(book: Book, vocabulary: Vocabulary) -> set[Entry | None]:
    """The concepts that the author marked as terms anywhere, or named in a title or heading."""
    titles = [book.title, *(c.title for c in book.chapters), *(s.title for s in book.body)]
    headings = [Passage("", "heading", "", title) for title in titles]
    headings += [p for section in book.body for p in section.passages if p.kind == "heading"]
    corpus = Corpus([Section("", "", headings)], vocabulary.corpus.language)
    terms = {vocabulary.key(term.name) for section in book.sections for term in section.terms}
    return {*map(vocabulary.find, terms), *(run.entry for run in find_runs(corpus, vocabulary))}


def _doubtful(concepts: Sequence[Taught], sections: int) -> Iterator[tuple[Taught, str]]:
    for taught in sorted(concepts, key=lambda taught: -len(taught.counts)):
        if len(taught.counts) >= max(4, sections / 8):
            spread = f"{len(taught.counts)} of the {sections} sections"
            yield taught, f"Used in {spread}, so it may be an everyday word."


def _rare(concepts: Sequence[Taught]) -> Iterator[tuple[Taught, str]]:
    for taught in sorted(concepts, key=lambda taught: taught.entry.confidence):
        if len(taught.runs) == 1:
            yield taught, "The book mentions it only once."


def _new(concepts: Sequence[Taught], before: Scores, after: Scores) -> Iterator[tuple[Taught, str]]:
    if after is before:
        return
    gains = {}
    for taught in concepts:
        rows = after.found.rows_of(taught.key)
        if len(rows) and before.chances[rows].max() < LIKELY <= after.chances[rows].max():
            gains[taught] = after.chances[rows].max() - before.chances[rows].max()
    for taught in sorted(gains, key=lambda taught: -gains[taught]):
        yield taught, "Found because it resembles the concepts that you or the author marked."


def _next_section(scores: Scores, done: set[str]) -> str:
    """The one with most of the extractor's doubt in it."""
    sections = scores.found.corpus.sections
    doubt = np.bincount(scores.found.section, scores.chances * (1 - scores.chances), len(sections))
    keys = (sections[place].key for place in np.argsort(-doubt, kind="stable"))
    return next((key for key in keys if key not in done), "")


def _settled(annotation: Annotation, corrections: Sequence[Correction]) -> bool:
    """Whether the last few reviews each came with hardly a change."""
    reviews = [place for place, c in enumerate(corrections) if c.action == "review"]
    if len(reviews) < _LAST_REVIEWS:
        return False
    since = corrections[[-1, *reviews][-_LAST_REVIEWS - 1] + 1 :]
    changes = sum(c.action in ("add", "remove", "merge", "split") for c in since)
    sections = reviewed(since)
    seen = sum(len(annotation.taught(section)) for section in sections)
    return len(sections) >= _LAST_REVIEWS and changes <= _SETTLED * seen
