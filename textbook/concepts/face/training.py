"""Training on books whose sections list their concepts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textbook.concepts.candidates import Candidates
from textbook.concepts.corpus import Corpus
from textbook.concepts.face.model import BIAS, Examples, Weights, examples, fit, pooled
from textbook.concepts.face.store import Model, Models, shingles
from textbook.concepts.labels import LabelledBook
from textbook.errors import Refusal
from textbook.formats.data import Section
from textbook.language import Language, language
from textbook.progress import Progress, silent

_KEPT = 0.1  # the share of the phrases that are no concepts to train on
_RESTRAINT = 30.0
_SMALLEST_WEIGHT = 0.05  # of a word that is worth storing
_EXCERPT = 6  # sections
_FINGERPRINT = 400  # shingles


@dataclass(frozen=True, slots=True)
class _Sample:
    name: str
    language: str
    parts: Sequence[Examples]
    labels: np.ndarray


def train(
    books: Sequence[LabelledBook], base: Models | None, progress: Progress = silent
) -> Models:
    """A model for each language, one more without each book, and one that knows no words.

    Each starts from the like model of `base`, where that is given.
    """
    base = base or Models({}, [])
    names = [*base.fingerprints, *(book.name for book in books)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(f"The weights would hold two books called “{repeated[0]}”. Rename one.")
    samples = []
    for done, book in enumerate(books):
        progress(f"Reading {book.name}", done / len(books))
        samples.append(_sample(book))
    plans = [("", samples)]
    for code in sorted({sample.language for sample in samples}):
        alike = [sample for sample in samples if sample.language == code]
        plans += [(code, [s for s in alike if s is not left]) for left in (None, *alike)]
    models = []
    for done, (code, chosen) in enumerate(plans):
        progress("Training", done / len(plans))
        if chosen:
            models.append(_fit(code, chosen, base))
    return Models(base.fingerprints | _fingerprints(books), models + base.models)


def _sample(labelled: LabelledBook) -> _Sample:
    """The whole book, and the book again in short excerpts, as many users' books are short."""
    tongue, sections = language(labelled.book.language), labelled.book.body
    keys = labelled.keys()
    starts = range(0, len(sections), 2 * _EXCERPT) if len(sections) > 2 * _EXCERPT else ()
    texts = [sections, *(sections[start : start + _EXCERPT] for start in starts)]
    parts, labels = zip(*(_label(text, tongue, keys) for text in texts), strict=True)
    if not labels[0].any():
        raise Refusal(f"None of the concepts of {labelled.name} is in its section's text.")
    return _Sample(labelled.name, tongue.code, parts, np.concatenate(labels))


def _label(
    sections: Sequence[Section], tongue: Language, keys: Mapping[str, Sequence[str]]
) -> tuple[Examples, np.ndarray]:
    found = Candidates(Corpus(sections, tongue))
    labels = found.marked(keys)
    labelled = np.array([bool(keys.get(section.key)) for section in sections], bool)
    drawn = np.random.default_rng(0).random(len(found)) < _KEPT
    rows = np.flatnonzero(labels | (drawn & labelled[found.section]))
    return examples(found, rows), labels[rows]


def _fit(code: str, samples: Sequence[_Sample], base: Models) -> Model:
    starts = [model for model in base.models if model.language in (code, "")]
    start = max(starts, key=lambda m: (m.language, len(m.books)), default=Model(code, (), {}))
    parts = [part if code else part.without_words() for s in samples for part in s.parts]
    offset = np.concatenate([part.log_odds(start.weights) for part in parts]) - np.log(_KEPT)
    labels = np.concatenate([sample.labels for sample in samples])
    data = pooled(parts)
    change = fit(data, labels, offset, _RESTRAINT)
    weights: Weights = dict(start.weights)
    for name, value in change.items():
        if abs(value) >= _SMALLEST_WEIGHT or name == BIAS or name in data.measure_names:
            weights[name] = weights.get(name, 0.0) + value
    return Model(code, (*start.books, *(sample.name for sample in samples)), weights)


def _fingerprints(books: Sequence[LabelledBook]) -> dict[str, list[int]]:
    """A sample of each book's shingles, those of no other book first."""
    hashes = [np.unique(shingles(Corpus(b.book.body, language(b.book.language)))) for b in books]
    every, counts = np.unique(np.concatenate(hashes), return_counts=True)
    shared = every[counts > 1]
    return {
        book.name: own[np.argsort(np.isin(own, shared), kind="stable")][:_FINGERPRINT].tolist()
        for book, own in zip(books, hashes, strict=True)
    }
