"""An instructor's decisions about a book's concepts. Each takes effect at the next tagging."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction
from django.utils.text import Truncator

from textbook.api import books
from textbook.concepts import data
from textbook.errors import Refusal
from textbook.models import Book, Concept, Correction, Notes, Question, Section

LONGEST_PHRASE = 100

_SUMMARIES = {
    "add": "Added “{phrase}” to {section}",
    "remove": "Removed “{concept}”",
    "rename": "Renamed “{concept}” to “{phrase}”",
    "merge": "Merged “{concept}” into “{into}”",
    "split": "Split “{phrase}” from “{concept}”",
    "link": "Linked “{concept}” to the question “{question}”",
    "unlink": "Unlinked “{concept}” from the question “{question}”",
    "review": "Marked {section} as reviewed",
}
ACTIONS = list(_SUMMARIES)


@transaction.atomic
def record_correction(book: Book, asked: data.Correction) -> Correction:
    """`concept` and `into` may be keys or names. What the action does not use is ignored."""
    book = books.revise_book(book)
    wording = _SUMMARIES[asked.action]
    decision, names = data.Correction(asked.action), {}
    for part, resolve in _RESOLVERS.items():
        if f"{{{part}}}" in wording:
            key, names[part] = resolve(book, getattr(asked, part))
            decision = replace(decision, **{part: key})  # type: ignore[arg-type]
    if decision.action == "merge" and decision.concept == decision.into:
        raise Refusal("Choose another concept to merge it into.")
    if decision.action == "review":
        taught = book.concepts.filter(section_id=int(decision.section))
        taught = taught.exclude(key__in=list_vanishing(book))
        decision = replace(decision, concepts=tuple(taught.values_list("key", flat=True)))
    return book.corrections.create(
        decision=msgspec.to_builtins(decision),
        summary=wording.format(**names),
        revision=book.revision,
    )


@transaction.atomic
def undo_correction(correction: Correction) -> None:
    books.revise_book(correction.book)
    correction.delete()


@transaction.atomic
def store_expert_list(book: Book, concepts: Sequence[data.ExpertConcept]) -> None:
    """The list takes the extractor's place. An empty one gives the place back."""
    books.revise_book(book)
    Notes.objects.filter(book=book).update(expert_list=msgspec.to_builtins(concepts))


def list_corrections(book: Book) -> list[data.Correction]:
    decisions = book.corrections.values_list("decision", flat=True)
    return msgspec.convert(list(decisions), list[data.Correction])


def list_pending(book: Book) -> list[Correction]:
    return list(book.corrections.filter(revision__gt=book.tagged_revision))


def list_vanishing(book: Book) -> set[str]:
    """The keys of the concepts that the next tagging will remove or merge away."""
    decisions = (correction.decision for correction in list_pending(book))
    return {d["concept"] for d in decisions if d["action"] in ("remove", "merge")}


def _resolve_phrase(book: Book, typed: str) -> tuple[str, str]:
    phrase = " ".join(typed.split()).strip(',;:!?“”"')
    if not any(character.isalnum() for character in phrase):
        raise Refusal("Select or type a word or a phrase first.")
    if len(phrase) > LONGEST_PHRASE:
        raise Refusal(f"A concept’s name may have up to {LONGEST_PHRASE} characters.")
    return phrase, phrase


def _resolve_concept(book: Book, typed: str) -> tuple[str, str]:
    concepts = Concept.objects.filter(book=book)
    found = (
        concepts.filter(key=typed).first() or concepts.filter(name__iexact=typed.strip()).first()
    )
    if found is None:
        raise Refusal(f"“{typed}” is not one of this book’s concepts. Add it in its section first.")
    return found.key, found.name


def _resolve_section(book: Book, pk: str) -> tuple[str, str]:
    sections = Section.objects.filter(book=book, retired=False, chapter__matter="body")
    if not pk.isdecimal() or not (section := sections.filter(pk=pk).first()):
        raise Refusal("Concepts belong to the sections of the book’s main chapters.")
    return str(section.pk), str(section)


def _resolve_question(book: Book, pk: str) -> tuple[str, str]:
    if not pk.isdecimal() or not (question := Question.objects.filter(book=book, pk=pk).first()):
        raise Refusal("That is not one of this book’s questions.")
    return str(question.pk), Truncator(question.wording.text).words(8)


_RESOLVERS = {
    "concept": _resolve_concept,
    "into": _resolve_concept,
    "phrase": _resolve_phrase,
    "section": _resolve_section,
    "question": _resolve_question,
}
