"""What to reteach."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from learners.api.figures.log import on_concept
from learners.api.figures.questions import Analysis
from learners.api.figures.scope import Scope
from learners.api.logs import FOREIGN
from learners.statistics.concepts import Grasp, measure_grasp
from learners.statistics.intervals import Tally
from learners.statistics.marks import Item
from textbook.models import Concept, Passage, Section, SectionTags

LONGEST_CURVE = 20


@dataclass(frozen=True, slots=True)
class NamedConcept:
    """A concept by name. One that only an imported log knows has no place in a book."""

    key: str
    name: str
    section: Section | None = None
    passage_id: int | None = None


@dataclass(frozen=True, slots=True)
class Lesson:
    """How the class does on one concept."""

    concept: NamedConcept
    grasp: Grasp
    later_sections: int  # those that use it
    analyses: list[Analysis]  # of its questions, the one with the commonest wrong answer first
    alongside: list[NamedConcept]  # concepts that rest on the very same answers

    @property
    def stumble(self) -> Analysis | None:
        return self.analyses[0] if self.analyses and self.analyses[0].rival else None

    @property
    def missed(self) -> int:
        return round(self.grasp.tally.answers - self.grasp.tally.right)


def name_concepts(scope: Scope, keys: Collection[str]) -> dict[str, NamedConcept]:
    by_key = {key: NamedConcept(key, key.removeprefix(FOREIGN)) for key in keys}
    rows = Concept.objects.filter(book__courses=scope.course).order_by("-book_id")
    for key, name, section, passage in rows.values_list("key", "name", "section", "passage"):
        if key in by_key:
            home = scope.sections.get(section)
            by_key[key] = NamedConcept(key, name, home, passage if home else None)
    return by_key


def list_lessons(
    scope: Scope, analyses: Sequence[Analysis], keys: Collection[str] = ()
) -> list[Lesson]:
    """These concepts or all, if answered: the weak by urgency, then the rest by their misses.

    A question whose key is in doubt says nothing about the class, and is left out.
    """
    sound = {
        analysis.item: analysis
        for analysis in analyses
        if analysis.tally.answers and not analysis.doubt
    }
    twins: dict[frozenset[Item], list[str]] = defaultdict(list)
    by_key = name_concepts(scope, keys or scope.needing)
    for key in by_key:
        twins[frozenset(item for item in scope.needing[key] if item in sound)].append(key)
    later = _count_later_sections(scope, by_key)
    lessons = []
    for shared, alike in twins.items():
        if grasp := measure_grasp(scope.marks, shared):
            main, *others = (by_key[key] for key in alike)
            theirs = sorted((sound[item] for item in shared), key=_by_rival)
            lessons.append(Lesson(main, grasp, max(later[key] for key in alike), theirs, others))
    return sorted(lessons, key=_by_urgency)


def _by_rival(analysis: Analysis) -> tuple[int, str]:
    return -len(analysis.rival.students) if analysis.rival else 0, str(analysis.item)


def _by_urgency(lesson: Lesson) -> tuple[Any, ...]:
    grasp = lesson.grasp
    return not grasp.weak, -grasp.urgency(lesson.later_sections * grasp.weak), lesson.concept.name


def _count_later_sections(scope: Scope, by_key: dict[str, NamedConcept]) -> Counter[str]:
    """Sections after a concept's own that mention it, or teach something that builds on it."""
    tags = SectionTags.objects.filter(section__book__courses=scope.course)
    uses = {(key, pk) for pk, found in tags.values_list("pk", "concepts") for key, _ in found}
    built = Concept.objects.filter(book__courses=scope.course).exclude(prerequisites=[])
    uses |= {
        (key, pk) for pk, keys in built.values_list("section", "prerequisites") for key in keys
    }
    places = {pk: place for place, pk in enumerate(scope.sections)}
    homes = {key: places[named.section.pk] for key, named in by_key.items() if named.section}
    return Counter(key for key, pk in uses if key in homes and places.get(pk, -1) > homes[key])


def find_lesson(scope: Scope, analyses: Sequence[Analysis], key: str) -> Lesson | None:
    return next(iter(list_lessons(scope, analyses, [key])), None)


def rank_by_misses(lessons: Sequence[Lesson]) -> list[Lesson]:
    """The concepts that anyone has missed, by the share that is surely missed."""
    missed = (lesson for lesson in lessons if lesson.missed)
    return sorted(missed, key=lambda lesson: lesson.grasp.interval.high)


def find_passages(concepts: Collection[NamedConcept]) -> dict[str, Passage]:
    """By concept key, the paragraph that teaches it or else its section's first to mention it."""
    homes = {named.key: named.section.pk for named in concepts if named.section}
    places = [(named.key, named.passage_id) for named in concepts if named.passage_id]
    tags = SectionTags.objects.filter(pk__in=homes.values())
    for section, mentions in tags.values_list("pk", "mentions"):
        places += [(key, passage) for key, passage, *_ in mentions if homes.get(key) == section]
    paragraphs = Passage.objects.filter(kind="paragraph").in_bulk([pk for _, pk in places])
    return {key: paragraphs[pk] for key, pk in reversed(places) if pk in paragraphs}


def trace_learning_curve(scope: Scope, key: str) -> list[Tally]:
    """How students did on their first question about a concept, on their second, and so on."""
    rows = scope.first_attempts.filter(on_concept(scope, key)).order_by("at", "pk")
    met: Counter[int] = Counter()
    scores = defaultdict(list)
    for student, score in rows.values_list("enrolment", "score"):
        scores[met[student]].append(score or 0.0)
        met[student] += 1
    return [Tally.of(scores[turn]) for turn in range(min(len(scores), LONGEST_CURVE))]
