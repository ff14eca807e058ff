"""Where the published methods get their concepts: experts, a ready-made list, or an extractor."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version

from recommender.evaluation.gold import read_concepts
from recommender.evaluation.published import Concepts, full_text, wording
from recommender.evaluation.sources import Experiment, Phrases
from recommender.evaluation.study import Study, without_glossary
from textbook.concepts.annotate import annotate
from textbook.concepts.data import Annotation
from textbook.concepts.extractors import extract
from textbook.concepts.methods import DEFAULT, METHODS, require_method
from textbook.errors import Refusal
from textbook.formats.data import Book, Chapter, Passage, Question, Section
from textbook.language import language

EXPERTS = "experts"
PUBLISHED = (EXPERTS, "textrank", "copyrnn", "topicrank")
SLOW = ("textrank", "topicrank")  # those of the published sources that pke extracts
SHORT = 40_000  # the most words that they read unasked: about 20 seconds' work


def require_sources(experiment: Experiment, sources: Iterable[str]) -> None:
    """Refuses, before the long work, a name that is unknown or an extractor that cannot run."""
    known = dict.fromkeys([*PUBLISHED, *experiment.phrases, *METHODS])
    for source in sources:
        if source not in known:
            names = ", ".join(known)
            raise Refusal(f"There is no source of concepts “{source}”. Choose from {names}.")
        if source in METHODS and source not in experiment.phrases:
            require_method(source)


def affordable(book: Book) -> list[str]:
    """The slow extractors that are installed, if the book is short."""
    texts = [*(section.text for section in book.body), *map(full_text, book.questions)]
    short = sum(len(text.split()) for text in texts) <= SHORT
    return [source for source in SLOW if short and METHODS[source].available]


def find_concepts(study: Study, source: str) -> Concepts | None:
    """None where the study lacks this source of concepts."""
    if ready := study.experiment.phrases.get(source):
        return Concepts(study, ready, ready)
    if source == EXPERTS:
        return _experts(study)
    if source == DEFAULT:
        book = without_glossary(study.book)
        return _linked(study, study.annotation if book == study.book else annotate(book))
    return _extracted(study, source) if source in METHODS else None


def _experts(study: Study) -> Concepts | None:
    if any(section.terms for section in study.book.body):
        return _linked(study, study.annotation)
    expert = read_concepts(study.experiment)
    return _linked(study, annotate(study.book, expert=expert)) if expert else None


def _linked(study: Study, annotation: Annotation) -> Concepts:
    questions = {
        key: [*needed, *(concept for named in annotation.options.get(key, []) for concept in named)]
        for key, needed in annotation.questions.items()
    }
    return Concepts(
        study, {key: list(used) for key, used in annotation.sections.items()}, questions
    )


def _extracted(study: Study, method: str) -> Concepts:
    """As published, the extractor reads each question by itself, like a short section."""
    asked = [_as_section(question) for question in study.questions.values()]
    quiz = replace(study.book, chapters=[Chapter("", sections=asked)])
    return Concepts(study, _stems(study.book, method, study), _stems(quiz, method, study))


def _as_section(question: Question) -> Section:
    """Each option is a passage, or a row of them would be taken for one long noun phrase."""
    texts = enumerate(wording(question), 1)
    return Section(question.key, "", [Passage(str(n), "paragraph", "", text) for n, text in texts])


def _stems(book: Book, method: str, study: Study) -> Phrases:
    """Extractors take minutes, so what they find is kept in the study's cache."""
    texts = [(section.key, section.title, section.text) for section in book.body]
    digest = sha256(json.dumps([version("reread"), method, book.language, texts]).encode())
    kept = study.cache and study.cache / f"{method}-{digest.hexdigest()[:20]}.json"
    if kept and kept.is_file():
        return json.loads(kept.read_text("utf-8"))
    tongue = language(book.language)
    stems = {
        key: [" ".join(map(tongue.stem, tongue.words(phrase))) for phrase, _ in phrases]
        for key, phrases in extract(book, method, progress=study.progress).items()
    }
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(stems), "utf-8")
        partial.replace(kept)
    return stems
