"""A student's highlights and notes. Nobody else ever sees them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet

from learners.api import answers
from learners.models import Enrolment
from learners.models.highlights import Highlight
from textbook import quotes
from textbook.errors import Refusal
from textbook.language import Span
from textbook.models import Passage, Section
from textbook.prepared import prepared

LONGEST_TEXT = 10_000
MOST_HIGHLIGHTS = 20_000  # for one student in one course


@dataclass(frozen=True, slots=True)
class Placed:
    """A highlight, and where its words are in today's edition."""

    highlight: Highlight
    section: Section
    passage: Passage | None = None
    span: Span = (0, 0)

    @property
    def is_lost(self) -> bool:
        return self.section.retired or (bool(self.highlight.quote) and self.passage is None)


@transaction.atomic
def add_highlight(
    enrolment: Enrolment,
    section: Section,
    passage_id: int | None = None,
    quote: str = "",
    start: int = 0,
    note: str = "",
) -> Highlight:
    """`start` tells repeats of `quote` apart. Marking the same words again adds to their note."""
    quote, note = " ".join(_check(quote).split()), _check(note)
    if not quote and not note:
        raise Refusal("Select some words, or write a note.")
    start = _find_start(section, passage_id, quote, start) if quote else 0
    answers.lock_answers(enrolment)
    if enrolment.highlights.count() >= MOST_HIGHLIGHTS:
        raise Refusal(f"A course holds up to {MOST_HIGHLIGHTS:,} of your highlights and notes.")
    place = {"section": section, "passage_id": passage_id if quote else None, "start": start}
    alike = enrolment.highlights.filter(**place, quote=quote)
    same = (alike if quote else alike.filter(note=note)).first()
    if same is None:
        return enrolment.highlights.create(**place, quote=quote, note=note)
    if note and f"\n\n{note}\n\n" not in f"\n\n{same.note}\n\n":  # as whole paragraphs
        write_note(same, f"{same.note}\n\n{note}")
    return same


def write_note(highlight: Highlight, note: str) -> None:
    highlight.note = _check(note)
    if not highlight.quote and not highlight.note:
        raise Refusal("Write a note, or remove this one.")
    highlight.save(update_fields=["note"])


def remove_highlight(highlight: Highlight) -> None:
    highlight.delete()


@prepared
def list_section_highlights(enrolment: Enrolment, section: Section) -> QuerySet[Highlight]:
    """A highlight follows its passage into another section."""
    rows = list_highlights(enrolment).select_related("section__book", "passage__section__book")
    return rows.filter(Q(passage__section=section) | Q(passage=None, section=section))


def list_highlights(enrolment: Enrolment) -> QuerySet[Highlight]:
    """In reading order."""
    rows = enrolment.highlights.prefetch_related("section__book", "passage__section__book")
    return rows.order_by(
        "section__book_id", "section__position", "passage__position", "start", "pk"
    )


def place_highlights(highlights: Iterable[Highlight]) -> list[Placed]:
    """Words that have left their passage, as when it is split, are looked for in its section."""
    placed = [_place(highlight) for highlight in highlights]
    sections = {one.section.pk for one in placed if one.is_lost}
    if not sections:
        return placed
    neighbours = defaultdict(list)
    for passage in Passage.objects.filter(section__in=sections, retired=False).defer("text"):
        neighbours[passage.section_id].append(passage)
    return [_look_around(one, neighbours[one.section.pk]) if one.is_lost else one for one in placed]


def _place(highlight: Highlight) -> Placed:
    passage = highlight.passage
    if passage is None:
        return Placed(highlight, highlight.section)
    span = (
        None if passage.retired else quotes.locate(highlight.quote, passage.html, highlight.start)
    )
    return Placed(highlight, passage.section, passage if span else None, span or (0, 0))


def _look_around(lost: Placed, passages: Sequence[Passage]) -> Placed:
    quote = lost.highlight.quote
    if len(quote) >= quotes.SHORTEST_INEXACT:
        for passage in passages:
            if span := quotes.locate(quote, passage.html):
                return Placed(lost.highlight, lost.section, passage, span)
    return lost


def _find_start(section: Section, passage_id: int | None, quote: str, near: int) -> int:
    passage = section.passages.filter(pk=passage_id or 0, retired=False).first()
    span = quotes.locate(quote, passage.html, near) if passage else None
    if span is None:
        raise Refusal("Those words are not in this passage. Reload the page, and try again.")
    return span[0]


def _check(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long. The limit is {LONGEST_TEXT:,} characters.")
    if "\0" in text:
        raise Refusal("That holds a character that is not text.")
    return text
