"""What the reader shows beside a section's text: its summary, and the concepts in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from django.db.models import QuerySet

from textbook import summaries
from textbook.language import Span, language
from textbook.models import Concept, Passage, Section, SectionTags
from textbook.prepared import prepared, prepared_row

_PROSE = ("paragraph", "list", "note", "quote")


@dataclass(frozen=True, slots=True)
class Guide:
    summary: list[summaries.Sentence] = field(default_factory=list)
    first_mentions: dict[str, tuple[Passage, Span]] = field(default_factory=dict)  # by concept
    earlier_concepts: set[str] = field(default_factory=set)  # those that it uses or builds on
    earlier_sections: list[int] = field(default_factory=list)


def load_guide(section: Section, passages: Sequence[Passage]) -> Guide:
    tags = _find_tags(section)
    if tags is None:
        return Guide()
    taught = dict(_list_taught(section))
    used = {key for key, _ in tags.concepts}.union(*taught.values())
    return Guide(
        _summarise(section, passages, tags),
        _find_first_mentions(passages, tags),
        used - taught.keys(),
        tags.prerequisites,
    )


@prepared_row
def _find_tags(section: Section) -> QuerySet[SectionTags]:
    return SectionTags.objects.filter(section=section)


@prepared
def _list_taught(section: Section) -> QuerySet[Concept, tuple[str, list[str]]]:
    return Concept.objects.filter(section=section).values_list("key", "prerequisites")


def _summarise(
    section: Section, passages: Sequence[Passage], tags: SectionTags
) -> list[summaries.Sentence]:
    if section.words < summaries.SHORTEST_SECTION:
        return []
    paragraphs = [
        (p.pk, p.text) for p in passages if p.kind == "paragraph" and "<math" not in p.html
    ]
    source = [section.title, paragraphs, tags.concepts, tags.mentions, section.book.language]
    return _summarise_once(msgspec.json.encode(source))


@lru_cache(maxsize=256)
def _summarise_once(source: bytes) -> list[summaries.Sentence]:
    """The key is the content itself, so no summary outlives an edit."""
    title, paragraphs, weights, mentions, tag = msgspec.json.decode(source)
    return summaries.summarise(title, dict(paragraphs), dict(weights), mentions, language(tag))


def _find_first_mentions(
    passages: Sequence[Passage], tags: SectionTags
) -> dict[str, tuple[Passage, Span]]:
    """Where mentions overlap, the longer one wins, and the other concept waits for its next."""
    prose = {passage.pk: passage for passage in passages if passage.kind in _PROSE}
    mentions = [
        (prose[pk].position, start, -end, pk, key)
        for key, pk, start, end in tags.mentions
        if pk in prose
    ]
    first: dict[str, tuple[Passage, Span]] = {}
    free = (0, 0)
    for position, start, negated_end, pk, key in sorted(mentions):
        if (position, start) >= free:
            first.setdefault(key, (prose[pk], (start, -negated_end)))
            free = (position, -negated_end)
    return first
