"""Storing and reading a book's concepts."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import msgspec

from textbook.api import books
from textbook.concepts import data
from textbook.models import Book, Concept, Notes, QuestionTags, SectionTags


def store_annotation(book: Book, annotation: data.Annotation) -> None:
    """Replaces the book's tags. Call it under `books.lock_unrevised`."""
    Book.objects.filter(pk=book.pk).update(tagged_revision=book.revision)
    suggestions = msgspec.to_builtins(annotation.suggestions)
    Notes.objects.filter(book=book).update(suggestions=suggestions)
    book.concepts.all().delete()
    SectionTags.objects.filter(section__book=book).delete()
    QuestionTags.objects.filter(question__book=book).delete()
    Concept.objects.bulk_create(
        Concept(
            book=book,
            key=concept.key,
            name=concept.name,
            section_id=int(concept.section),
            passage_id=int(concept.passage) if concept.passage else None,
            definition=concept.definition,
            variants=concept.variants,
            prerequisites=concept.prerequisites,
            origin=concept.origin,
        )
        for concept in annotation.concepts.values()
    )
    mentions = defaultdict(list)
    for m in annotation.mentions:
        mentions[m.section].append([m.concept, int(m.passage), m.start, m.end])
    SectionTags.objects.bulk_create(
        SectionTags(
            section_id=int(key),
            concepts=list(weights.items()),
            mentions=mentions[key],
            prerequisites=[int(earlier) for earlier in annotation.prerequisites.get(key, ())],
        )
        for key, weights in annotation.sections.items()
    )
    QuestionTags.objects.bulk_create(
        QuestionTags(
            question_id=int(key),
            concepts=list(weights.items()),
            options=annotation.options.get(key, []),
        )
        for key, weights in annotation.questions.items()
    )


def load_annotated_book(book: Book) -> data.AnnotatedBook:
    """Without its mentions and suggestions, which ranking and tracing have no use for."""
    annotation = data.Annotation()
    for row in book.concepts.all():
        annotation.concepts[row.key] = data.Concept(
            row.key,
            row.name,
            str(row.section_id),
            str(row.passage_id or ""),
            row.definition,
            tuple(row.variants),
            tuple(row.prerequisites),
            row.origin,  # type: ignore[arg-type]
        )
    sections = SectionTags.objects.filter(section__book=book).defer("mentions")
    for tags in sections.order_by("section__position"):
        key = str(tags.pk)
        annotation.sections[key] = dict(tags.concepts)
        annotation.prerequisites[key] = [str(pk) for pk in tags.prerequisites]
    for links in QuestionTags.objects.filter(question__book=book):
        annotation.questions[str(links.pk)] = dict(links.concepts)
        annotation.options[str(links.pk)] = links.options
    return data.AnnotatedBook(books.load_book(book), annotation)


def find_concepts(among: Iterable[Book], keys: Collection[str]) -> dict[str, Concept]:
    """By key. Where several of the books have a concept, the first imported speaks for it."""
    rows = Concept.objects.filter(book__in=among, key__in=keys).select_related("section__book")
    return {concept.key: concept for concept in rows.order_by("-book_id")}
