"""From a book to its concepts: gather them, place them in the text, link the questions."""

from collections.abc import Sequence
from dataclasses import replace

from textbook.concepts.corpus import Corpus
from textbook.concepts.corrections import reviewed
from textbook.concepts.data import Annotation, Concept, Correction, ExpertConcept, Mention
from textbook.concepts.gathering import Gatherer
from textbook.concepts.linking import Linker
from textbook.concepts.methods import DEFAULT, require_method
from textbook.concepts.prerequisites import concept_prerequisites, section_prerequisites
from textbook.concepts.suggestions import suggest
from textbook.concepts.teaching import Taught, defining_sentence, place_concepts
from textbook.formats.data import Book
from textbook.progress import Progress, silent

_SAMPLE = 200  # mentions to read for a concept's name and variants


def annotate(
    book: Book,
    method: str = DEFAULT,
    corrections: Sequence[Correction] = (),
    expert: Sequence[ExpertConcept] = (),
    progress: Progress = silent,
) -> Annotation:
    """Find the book's concepts, where each is taught, and which ones each question needs."""
    require_method(method)
    if not book.body:
        return Annotation()
    progress("Finding concepts", 0)
    gatherer = Gatherer(book, method, expert, progress)
    corrections = _with_reviewed_concepts(gatherer, corrections)
    vocabulary, scores = gatherer.gather(corrections)
    progress("Finding where concepts are taught", 0.6)
    concepts = place_concepts(vocabulary, scores, reviewed(corrections))
    if not concepts and any(question.graded for question in book.questions):
        for section in book.body:
            vocabulary.add([section.title or section.key], "extractor", section.key)
        concepts = place_concepts(vocabulary, scores, set())
    annotation = _describe(gatherer.corpus, concepts)
    progress("Linking questions", 0.8)
    annotation.questions, annotation.options = Linker(vocabulary, concepts).link(
        book.questions, corrections, by_meaning=method == "title-mmr"
    )
    annotation.suggestions = suggest(
        book, annotation, concepts, vocabulary, gatherer.scores, scores, corrections
    )
    progress("Linking questions", 1)
    return annotation


def _with_reviewed_concepts(
    gatherer: Gatherer, corrections: Sequence[Correction]
) -> list[Correction]:
    """A review that lists no concepts confirms those that its section has without any review."""
    if all(c.action != "review" or c.concepts is not None for c in corrections):
        return list(corrections)
    others = [c for c in corrections if c.action != "review"]
    sections = gatherer.corpus.sections
    taught: dict[str, tuple[str, ...]] = {}
    for concept in place_concepts(*gatherer.gather(others), closed=set()):
        key = sections[concept.section].key
        taught[key] = (*taught.get(key, ()), concept.key)
    return [
        replace(c, concepts=taught.get(c.section, ()))
        if c.action == "review" and c.concepts is None
        else c
        for c in corrections
    ]


def _describe(corpus: Corpus, concepts: Sequence[Taught]) -> Annotation:
    needs = concept_prerequisites(corpus, concepts)
    return Annotation(
        concepts={taught.key: _concept(corpus, taught, needs[taught.key]) for taught in concepts},
        mentions=_mentions(corpus, concepts),
        sections=_sections(corpus, concepts),
        prerequisites=section_prerequisites(corpus, concepts),
    )


def _concept(corpus: Corpus, taught: Taught, needs: tuple[str, ...]) -> Concept:
    entry, defining = taught.entry, taught.defining
    runs = [run[1:3] for run in taught.runs[:_SAMPLE] or ([defining] if defining else [])]
    letters = entry.key.replace(" ", "")
    in_full = [run for run in runs if corpus.key(*run).replace(" ", "") == letters]
    name = entry.name or (corpus.usual_text(in_full or runs) if runs else entry.key)
    spellings = [*entry.spellings, *(corpus.text(*run) for run in runs)]
    variants = {text.casefold(): text for text in reversed(spellings)}
    variants.pop(name.casefold(), None)
    return Concept(
        entry.key,
        name,
        corpus.sections[taught.section].key,
        corpus.passages[corpus.passage[defining.first]].key if defining else "",
        entry.definition or (defining_sentence(corpus, defining) if defining else ""),
        tuple(sorted(variants.values())),
        needs,
        entry.origin,
    )


def _mentions(corpus: Corpus, concepts: Sequence[Taught]) -> list[Mention]:
    runs = sorted((run for taught in concepts for run in taught.runs), key=lambda run: run.first)
    return [
        Mention(
            run.entry.key,
            corpus.sections[corpus.section[run.first]].key,
            corpus.passages[corpus.passage[run.first]].key,
            int(corpus.start[run.first]),
            int(corpus.end[run.first + run.length - 1]),
        )
        for run in runs
    ]


def _sections(corpus: Corpus, concepts: Sequence[Taught]) -> dict[str, dict[str, float]]:
    """What a section teaches weighs over a half, and what it only uses weighs less."""
    weights: dict[str, dict[str, float]] = {section.key: {} for section in corpus.sections}
    for taught in concepts:
        for place, count in taught.counts.items():
            weights[corpus.sections[place].key][taught.key] = round(0.5 * count / (count + 2), 3)
        for key in [corpus.sections[taught.section].key, *taught.entry.sections]:
            weights[key][taught.key] = round(0.6 + 0.4 * taught.entry.confidence, 3)
    return {
        key: dict(sorted(section.items(), key=lambda pair: -pair[1]))
        for key, section in weights.items()
    }
