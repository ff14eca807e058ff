"""What one student knows of a course, from chapter down to concept."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils import timezone

from learners.api import courses, mastery
from learners.models import Enrolment
from learners.tracing import mastery as tracing
from learners.tracing.mastery import Level, State
from textbook.errors import Refusal
from textbook.models import Chapter, Concept, Section

LEVELS: tuple[Level, ...] = ("mastered", "growing", "weak", "unknown")


@dataclass(frozen=True, slots=True)
class Hold:
    """A student's hold on one concept or section, now."""

    level: Level = "unknown"
    answers: int = 0  # behind the level; none where a concept is judged by its section
    fading: bool = False
    known: float = 0.5  # for putting things in order; never shown

    @property
    def is_gap(self) -> bool:
        return self.level == "weak" and self.answers > 0


@dataclass(slots=True, eq=False)
class KnownConcept:
    key: str
    name: str
    section: Section
    passage: int | None
    hold: Hold


@dataclass(slots=True, eq=False)
class KnownSection:
    section: Section
    hold: Hold
    concepts: list[KnownConcept] = field(default_factory=list)

    @property
    def is_tested(self) -> bool:
        """An introduction, say, has no concepts and no answers, and so nothing to master."""
        return bool(self.concepts or self.hold.answers)

    @property
    def gaps(self) -> list[KnownConcept]:
        """The weakest first."""
        return sorted((c for c in self.concepts if c.hold.is_gap), key=lambda c: c.hold.known)

    @property
    def fading(self) -> list[KnownConcept]:
        return [concept for concept in self.concepts if concept.hold.fading]


@dataclass(frozen=True, slots=True)
class KnownChapter:
    chapter: Chapter
    sections: list[KnownSection]

    @property
    def counts(self) -> dict[Level, int]:
        """How many concepts stand at each level."""
        counts = Counter(c.hold.level for known in self.sections for c in known.concepts)
        return {level: counts[level] for level in LEVELS}


def load_knowledge(enrolment: Enrolment) -> list[KnownSection]:
    """The sections that teach, in order, in three queries."""
    states, now = mastery.load_states(enrolment), timezone.now().timestamp()
    known = {
        section.pk: KnownSection(section, _hold(states.get(_skill(section)), now))
        for section in courses.list_sections(enrolment.course).filter(chapter__matter="body")
    }
    rows = Concept.objects.filter(book__courses=enrolment.course)
    for key, name, home, passage in rows.values_list("key", "name", "section", "passage"):
        if home in known:
            hold = _hold_concept(states, key, known[home].section, now)
            known[home].concepts.append(KnownConcept(key, name, known[home].section, passage, hold))
    return list(known.values())


def _skill(section: Section) -> str:
    return tracing.section_skill(str(section.pk))


def _hold(state: State | None, now: float) -> Hold:
    if state is None:
        return Hold()
    level, fading = tracing.level(state, now), tracing.fading(state, now)
    return Hold(level, state.answers, fading, tracing.known_at(state, now))


def _hold_concept(states: Mapping[str, State], key: str, home: Section, now: float) -> Hold:
    return _hold(tracing.shown_state(states, key, str(home.pk), now), now)


def group_by_chapter(knowledge: Iterable[KnownSection]) -> list[KnownChapter]:
    chapters = defaultdict(list)
    for known in knowledge:
        chapters[known.section.chapter].append(known)
    return [KnownChapter(*pair) for pair in chapters.items()]


def select_chapters(knowledge: Iterable[KnownSection], first: int, last: int) -> list[KnownChapter]:
    """From one chapter's id to another's, whichever way round they are given."""
    chapters = group_by_chapter(knowledge)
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


def find_prerequisites(
    part: Sequence[KnownSection], knowledge: Sequence[KnownSection]
) -> dict[KnownConcept, list[KnownConcept]]:
    """For the concepts of these sections, those that they build on and the course teaches."""
    every = {(c.section.book_id, c.key): c for known in knowledge for c in known.concepts}
    rows = Concept.objects.filter(section__in=[known.section for known in part])
    return {
        every[book, key]: [every[book, other] for other in earlier if (book, other) in every]
        for book, key, earlier in rows.values_list("book", "key", "prerequisites")
        if (book, key) in every
    }
