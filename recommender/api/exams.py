"""What to read for an exam, in order, with minutes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Length

from learners.models import Enrolment
from recommender.api import knowledge
from recommender.api.knowledge import Knowledge, KnownConcept, KnownSection
from textbook.formats.outline.titles import is_study_aid
from textbook.models import Passage, Section, SectionTags
from textbook.prepared import prepared

Why = Literal["foundation", "gap", "unread", "fading", "unsure"]

CHARACTERS_A_MINUTE = 1200
SKIMMING = 3  # times as fast as reading


class Step(NamedTuple):
    section: Section
    why: Why
    minutes: int
    concepts: list[KnownConcept]  # to look out for
    whole: bool  # else only those concepts' passages need reading

    @property
    def passage(self) -> int | None:
        return None if self.whole else self.concepts[0].passage


@dataclass(frozen=True, slots=True)
class Plan:
    title: str
    sections: list[int]  # the ids of all that the exam covers
    steps: list[Step]
    solid: list[Section]  # which need no reading

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


def plan_exam(enrolment: Enrolment, known: Knowledge, first: int, last: int) -> Plan:
    """Weak foundations, then gaps and unread sections in the book's order, then what to refresh."""
    chapters = knowledge.select_chapters(known, first, last)
    part = [each for chapter in chapters for each in chapter.sections]
    foundations = _find_foundations(part, known)
    read = set(enrolment.visits.exclude(finished_at=None).values_list("section", flat=True))
    wanted = [c.passage for each in (*foundations, *part) for c in (*each.gaps, *each.fading)]
    lengths = dict(_measure([pk for pk in wanted if pk]))
    steps = [_step(each, "foundation", each.gaps, lengths) for each in foundations]
    solid = []
    for each in part:
        if why := _find_reason(each, each.section.pk in read):
            steps.append(_step(each, why, each.gaps or each.fading, lengths))
        else:
            solid.append(each.section)
    steps = [step for step in steps if not is_study_aid(step.section.title)]
    solid = [section for section in solid if not is_study_aid(section.title)]
    steps.sort(key=lambda step: (step.why == "unsure", step.why == "fading"))
    return Plan(knowledge.name_chapters(chapters), [k.section.pk for k in part], steps, solid)


@prepared
def _measure(passages: Sequence[int]) -> QuerySet[Any]:
    return Passage.objects.filter(pk__in=passages).order_by().values_list("pk", Length("text"))


def _find_foundations(part: Sequence[KnownSection], known: Knowledge) -> list[KnownSection]:
    """The sections outside the exam that it builds on, and that the student is weak in."""
    inside = {each.section.pk for each in part}
    weak = [k for k in known if k.section.pk not in inside and (k.hold.is_gap or k.gaps)]
    if not weak:
        return []
    tags = SectionTags.objects.filter(section__in=inside).values_list("prerequisites", flat=True)
    sections = {pk for earlier in tags for pk in earlier}
    concepts = {
        (each.section.book_id, key)
        for each in part
        for concept in each.taught
        for key in concept.prerequisites
    }
    return [
        each
        for each in weak
        if (each.hold.is_gap and each.section.pk in sections)
        or any((each.section.book_id, gap.key) in concepts for gap in each.gaps)
    ]


def _find_reason(known: KnownSection, is_read: bool) -> Why | None:
    if known.hold.is_gap or known.gaps:
        return "gap"
    if known.hold.fading or known.fading:
        return "fading"
    if known.hold.level == "mastered":
        return None
    return "unsure" if is_read else "unread"


def _step(
    known: KnownSection, why: Why, concepts: list[KnownConcept], lengths: Mapping[int, int]
) -> Step:
    section, passages = known.section, {concept.passage or 0 for concept in concepts}
    if concepts and not known.hold.is_gap and passages <= lengths.keys():
        minutes = ceil(sum(lengths[pk] for pk in passages) / CHARACTERS_A_MINUTE)
        return Step(section, why, min(minutes, section.minutes), concepts, whole=False)
    pace = SKIMMING if why in ("fading", "unsure") else 1
    return Step(section, why, ceil(section.minutes / pace), concepts, whole=True)
