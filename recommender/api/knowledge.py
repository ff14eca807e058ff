"""What one student knows of a course, from chapter down to concept."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone

from learners.api import mastery
from learners.api.contents import Contents, Taught, load_contents
from learners.models import Enrolment
from learners.tracing import mastery as tracing
from learners.tracing.mastery import Level, State
from textbook.errors import Refusal
from textbook.formats.outline.titles import is_study_aid
from textbook.models import Book, Chapter, Section

LEVELS: tuple[Level, ...] = ("mastered", "growing", "weak", "unknown")


class Hold(NamedTuple):
    """A student's hold on one concept or section, now."""

    level: Level = "unknown"
    answers: int = 0  # behind the level; none where a concept is judged by its section
    fading: bool = False
    known: float = 0.5  # for putting things in order; never shown

    @property
    def is_gap(self) -> bool:
        return self.level == "weak" and self.answers > 0


UNKNOWN = Hold()


@dataclass(slots=True, eq=False)
class KnownConcept:
    key: str
    name: str
    section: Section
    passage: int | None
    hold: Hold


@dataclass(eq=False)
class KnownSection:
    """Most of a long book's concepts have no answers, so they get no object until it is wanted."""

    section: Section
    taught: Sequence[Taught]
    hold: Hold = UNKNOWN
    pooled: Hold = UNKNOWN  # on each concept that has no answers of its own
    answered: dict[str, KnownConcept] = field(default_factory=dict)  # the others, by key

    def know(self, concept: Taught) -> KnownConcept:
        return self.answered.get(concept.key) or KnownConcept(
            concept.key, concept.name, self.section, concept.passage, self.pooled
        )

    @cached_property
    def concepts(self) -> list[KnownConcept]:
        return [self.know(concept) for concept in self.taught]

    @property
    def is_mapped(self) -> bool:
        """A chapter's opening page, or its exercises, may have nothing of its own to master."""
        teaches = self.section.number and not is_study_aid(self.section.title)
        return bool(teaches or self.taught or self.hold.answers)

    @property
    def gaps(self) -> list[KnownConcept]:
        """The weakest first."""
        gaps = [concept for concept in self.answered.values() if concept.hold.is_gap]
        return sorted(gaps, key=lambda concept: concept.hold.known)

    @property
    def fading(self) -> list[KnownConcept]:
        return [concept for concept in self.answered.values() if concept.hold.fading]


@dataclass(frozen=True, slots=True)
class KnownChapter:
    chapter: Chapter
    sections: list[KnownSection]

    @property
    def book(self) -> Book:
        return self.sections[0].section.book

    @property
    def counts(self) -> dict[Level, int]:
        """How many concepts stand at each level."""
        counts = Counter(c.hold.level for known in self.sections for c in known.answered.values())
        for known in self.sections:
            counts[known.pooled.level] += len(known.taught) - len(known.answered)
        return {level: counts[level] for level in LEVELS}


class Knowledge:
    """The sections that teach, in order."""

    def __init__(self, contents: Contents, states: Mapping[str, State], now: float) -> None:
        self.contents = contents
        self._sections = {
            section.pk: KnownSection(section, contents.taught[section.pk])
            for section in contents.body
        }
        answered = {
            concepts[skill].section
            for concepts in contents.concepts.values()
            for skill in states
            if skill in concepts
        }
        for pk, known in self._sections.items():
            if pooled := states.get(tracing.section_skill(str(pk))):
                known.hold = _hold(pooled, now)
                known.pooled = _hold(tracing.suggested_state(pooled), now)
            for concept in known.taught if pk in answered else ():
                if concept.key in states:
                    known.answered[concept.key] = own = known.know(concept)
                    own.hold = _hold(tracing.shown_state(states, concept.key, str(pk), now), now)

    def __iter__(self) -> Iterator[KnownSection]:
        return iter(self._sections.values())

    @cached_property
    def chapters(self) -> list[KnownChapter]:
        groups = (list(group) for _, group in groupby(self, lambda each: each.section.chapter_id))
        return [KnownChapter(sections[0].section.chapter, sections) for sections in groups]

    def find_concept(self, book: int, key: str) -> KnownConcept | None:
        concept = self.contents.concepts.get(book, {}).get(key)
        return self._sections[concept.section].know(concept) if concept else None

    def list_prerequisites(self, concept: KnownConcept) -> list[KnownConcept]:
        """Those that it builds on and the course teaches."""
        book = concept.section.book_id
        keys = self.contents.concepts[book][concept.key].prerequisites
        return [earlier for key in keys if (earlier := self.find_concept(book, key))]


def load_knowledge(enrolment: Enrolment) -> Knowledge:
    contents = load_contents(enrolment.course)
    return Knowledge(contents, mastery.load_states(enrolment), timezone.now().timestamp())


def _hold(state: State | None, now: float) -> Hold:
    if state is None:
        return UNKNOWN
    level, fading = tracing.level(state, now), tracing.fading(state, now)
    return Hold(level, state.answers, fading, tracing.known_at(state, now))


def select_chapters(knowledge: Knowledge, first: int, last: int) -> list[KnownChapter]:
    """From one chapter's id to another's, whichever way round they are given."""
    chapters = knowledge.chapters
    places = [place for place, each in enumerate(chapters) if each.chapter.pk in (first, last)]
    if len(places) < len({first, last}):
        raise Refusal("Choose chapters that this course teaches.")
    return chapters[places[0] : places[-1] + 1]


def name_chapters(chapters: Sequence[KnownChapter]) -> str:
    first, last = chapters[0].chapter, chapters[-1].chapter
    if first == last:
        return f"Chapter {first.number}: {first.title}"
    if first.book_id != last.book_id:
        return f"From “{first.title}” to “{last.title}”"
    return f"Chapters {first.number}–{last.number}"


def list_gaps(knowledge: Iterable[KnownSection]) -> list[KnownSection]:
    """The sections that are weak or teach a weak concept, the most wanting first."""
    wanting = [known for known in knowledge if known.hold.is_gap or known.gaps]
    return sorted(wanting, key=lambda known: known.hold.known - 0.1 * len(known.gaps))


def list_fading(knowledge: Iterable[KnownSection]) -> list[KnownSection]:
    """The sections that are slipping or teach a concept that is, the furthest gone first."""
    slipping = [known for known in knowledge if known.hold.fading or known.fading]
    return sorted(slipping, key=lambda known: known.hold.known)
