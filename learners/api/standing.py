"""How a student stands on the concepts that they meet while reading."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils import timezone

from learners.api import courses, mastery
from learners.models import Enrolment
from learners.tracing.mastery import Level, level, section_skill, shown_state
from textbook.api.guides import Guide
from textbook.language import language
from textbook.models import Book, Concept, Section

MOST_WARNINGS = 3


@dataclass(frozen=True, slots=True)
class Standing:
    concept: Concept
    definition: str
    in_course: bool  # whether the course reads the section that teaches it
    level: Level
    answers: int


@dataclass(frozen=True, slots=True)
class Gap:
    """Something that a section builds on: a concept, or with no name a whole section."""

    section: Section
    name: str = ""
    passage: int | None = None


def find_standing(enrolment: Enrolment, book: Book, key: str) -> Standing | None:
    concepts = book.concepts.select_related("section__book", "passage")
    concept = None if "\0" in key else concepts.filter(key=key).first()
    if concept is None:
        return None
    home = str(concept.section_id)
    states, now = mastery.load_states(enrolment, [key, section_skill(home)]), timezone.now()
    state = shown_state(states, key, home, now.timestamp())
    return Standing(
        concept,
        concept.definition or _find_sentence(concept, book),
        courses.list_sections(enrolment.course).filter(pk=concept.section_id).exists(),
        level(state, now.timestamp()),
        state.answers if state else 0,
    )


def find_gaps_before(
    enrolment: Enrolment, section: Section, guide: Guide, sections: Collection[Section]
) -> Sequence[Gap]:
    """What the section builds on and the student is weak in, weakest first, among `sections`."""
    earlier = {
        s.pk: s for s in sections if s.book_id == section.book_id and s.position < section.position
    }
    skills = {section_skill(str(pk)): pk for pk in guide.earlier_sections if pk in earlier}
    states = mastery.load_states(enrolment, {*guide.earlier_concepts, *skills})
    now = timezone.now().timestamp()
    weak = [skill for skill, state in states.items() if level(state, now) == "weak"]
    if not weak:
        return []
    weak.sort(key=lambda skill: (states[skill].known, skill))
    concepts = {c.key: c for c in section.book.concepts.filter(key__in=weak)}
    gaps = [
        Gap(earlier[concept.section_id], concept.name, concept.passage_id)
        for concept in map(concepts.get, weak)
        if concept and concept.section_id in earlier
    ]
    whole = [earlier[skills[skill]] for skill in weak if skill in skills]
    named = {gap.section for gap in gaps}
    return [*gaps, *(Gap(other) for other in whole if other not in named)][:MOST_WARNINGS]


def _find_sentence(concept: Concept, book: Book) -> str:
    """Where the book gives no definition, the sentence that brings the concept in."""
    sentences = language(book.language).sentences(concept.passage.text if concept.passage else "")
    names = [name.casefold() for name in (concept.name, *concept.variants)]
    return next((s for s in sentences if any(name in s.casefold() for name in names)), "")
