"""A book's concepts as an instructor reviews them. What is about to vanish is already left out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import msgspec
from django.db.models import QuerySet

from textbook.api import books, corrections
from textbook.concepts.data import Suggestion, Suggestions
from textbook.models import Book, Concept, Passage, Question, QuestionTags, Section, SectionTags


@dataclass(frozen=True, slots=True)
class SectionReview:
    section: Section
    concepts: int
    reviewed: bool


@dataclass(frozen=True, slots=True)
class TaggedSection:
    taught: list[Concept]
    used: list[Concept]
    passages: list[tuple[Passage, list[tuple[str, Concept | None]]]]  # each one's text, in runs
    questions: list[tuple[Question, list[Concept]]]


def list_concepts(book: Book) -> QuerySet[Concept]:
    current = book.concepts.exclude(key__in=corrections.list_vanishing(book))
    return current.select_related("section").defer("section__terms")


def list_section_reviews(book: Book) -> list[SectionReview]:
    counts = Counter(list_concepts(book).values_list("section_id", flat=True))
    reviewed = {c.section for c in corrections.list_corrections(book) if c.action == "review"}
    sections = books.list_sections(book).filter(chapter__matter="body")
    return [SectionReview(s, counts[s.pk], str(s.pk) in reviewed) for s in sections]


def list_untested_concepts(book: Book) -> list[Concept]:
    """Those that no graded question of the author or the instructor needs."""
    tested = {key for _, needed in _list_needs(book) for key, _ in needed}
    ordered = list_concepts(book).order_by("section__position", "pk")
    return [concept for concept in ordered if concept.key not in tested]


def list_questions_on(concept: Concept) -> QuerySet[Question]:
    ids = [pk for pk, needed in _list_needs(concept.book) if concept.key in dict(needed)]
    return books.list_questions(concept.book).filter(pk__in=ids)


def list_sections_using(concept: Concept) -> QuerySet[Section]:
    tags = SectionTags.objects.filter(section__book=concept.book).values_list("pk", "concepts")
    ids = [pk for pk, weights in tags if concept.key in dict(weights)]
    return books.list_sections(concept.book).filter(pk__in=ids).exclude(pk=concept.section_id)


def load_suggestions(book: Book) -> Suggestions:
    stored = msgspec.convert(book.notes.suggestions, Suggestions)
    pending = [correction.decision for correction in corrections.list_pending(book)]
    settled = {value for d in pending for value in (d["concept"], d["phrase"]) if value}

    def open_ones(items: tuple[Suggestion, ...]) -> tuple[Suggestion, ...]:
        return tuple(item for item in items if not {item.concept, item.phrase} & settled)

    return replace(
        stored,
        missing=open_ones(stored.missing),
        doubtful=open_ones(stored.doubtful),
        rare=open_ones(stored.rare),
        new=open_ones(stored.new),
    )


def load_tagged_section(section: Section) -> TaggedSection:
    tags = SectionTags.objects.filter(section=section).first() or SectionTags(
        concepts=[], mentions=[]
    )
    questions = _graded_questions(section.book).filter(section=section)
    needs = dict(QuestionTags.objects.filter(question__in=questions).values_list("pk", "concepts"))
    named = {key for weights in (tags.concepts, *needs.values()) for key, _ in weights}
    vocabulary = {c.key: c for c in list_concepts(section.book).filter(key__in=named)}
    present = [vocabulary[key] for key, _ in tags.concepts if key in vocabulary]
    spans = defaultdict(list)
    for key, passage_id, start, end in tags.mentions:
        if key in vocabulary:
            spans[passage_id].append((start, end, vocabulary[key]))
    return TaggedSection(
        taught=[concept for concept in present if concept.section_id == section.pk],
        used=[concept for concept in present if concept.section_id != section.pk],
        passages=[(p, _cut(p.text, spans[p.pk])) for p in books.list_passages(section) if p.text],
        questions=[
            (q, [vocabulary[key] for key, _ in needs.get(q.pk, ()) if key in vocabulary])
            for q in questions
        ],
    )


def _cut(text: str, spans: list[tuple[int, int, Concept]]) -> list[tuple[str, Concept | None]]:
    """Of two mentions that overlap, the earlier and then the longer is shown."""
    runs: list[tuple[str, Concept | None]] = []
    reached = 0
    for start, end, concept in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= reached:
            runs += [(text[reached:start], None), (text[start:end], concept)]
            reached = end
    return [*runs, (text[reached:], None)]


def _graded_questions(book: Book) -> QuerySet[Question]:
    written = books.list_questions(book).exclude(origin=Question.Origin.GENERATED)
    return written.exclude(wording__kind="open")


def _list_needs(book: Book) -> list[tuple[int, list[tuple[str, float]]]]:
    tags = QuestionTags.objects.filter(question__in=_graded_questions(book))
    return list(tags.values_list("pk", "concepts"))
