"""The extractors behind one interface: a book's text in, each section's phrases out."""

from collections.abc import Callable
from functools import partial

from textbook.concepts import pke_methods, title_mmr
from textbook.concepts.abbreviations import ShortForms
from textbook.concepts.corpus import Corpus
from textbook.concepts.data import Phrases
from textbook.concepts.face.scores import Scores, score
from textbook.concepts.keys import concept_key
from textbook.concepts.methods import DEFAULT, require_method
from textbook.formats.data import Book
from textbook.language import language
from textbook.progress import Progress, silent

Extractor = Callable[[Corpus, int | None, Progress], list[Phrases]]
"""Gives each section's phrases, best first: at least as many as are wanted, if it has them."""

EXTRACTORS: dict[str, Extractor] = {
    "face": lambda corpus, top, progress: _ranked(score(corpus), top),
    "title-mmr": title_mmr.extract,
    **{name: partial(pke_methods.extract, name) for name in pke_methods.CLASSES},
}


def extract(
    book: Book, method: str = DEFAULT, top: int | None = None, progress: Progress = silent
) -> dict[str, Phrases]:
    """Each body section's phrases and weights, best first, from the text alone.

    Without `top`, `face` gives those that it takes for concepts, and the others all they rank.
    """
    return extract_from(Corpus(book.body, language(book.language)), method, top, progress)


def extract_from(
    corpus: Corpus, method: str, top: int | None, progress: Progress = silent
) -> dict[str, Phrases]:
    extractor = EXTRACTORS[require_method(method).name]
    if not len(corpus):
        return {section.key: [] for section in corpus.sections}
    return _distinct(corpus, extractor(corpus, top, progress), top)


def face_phrases(scores: Scores, top: int | None) -> dict[str, Phrases]:
    """Like `extract`, from scores that may have learned from corrections."""
    return _distinct(scores.found.corpus, _ranked(scores, top), top)


def _ranked(scores: Scores, top: int | None) -> list[Phrases]:
    ranked = scores.chosen() if top is None else [rows[: 2 * top] for rows in scores.ranked()]
    return [
        [(scores.found.text(row), float(scores.chances[row])) for row in rows] for rows in ranked
    ]


def _distinct(corpus: Corpus, ranked: list[Phrases], top: int | None) -> dict[str, Phrases]:
    """Each concept once in a section, and by its long form where that is ranked too."""
    short_forms, sections = ShortForms(corpus), {}
    for section, phrases in zip(corpus.sections, ranked, strict=True):
        distinct: dict[str, tuple[str, float]] = {}
        for phrase, weight in phrases:
            key = concept_key(phrase, corpus.language)
            letters = short_forms.spell_out(key).replace(" ", "")
            _, best = distinct.setdefault(letters, (phrase, weight))
            if short_forms.shorten(key) != key:
                distinct[letters] = (phrase, best)
        sections[section.key] = list(distinct.values())[:top]
    return sections
