"""What an instructor sees of a class."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils import timezone

from learners.api import answers, courses
from learners.api.mastery import STATE_FIELDS
from learners.models import Course, Enrolment, Mastery
from learners.tracing.mastery import Level, State, level, section_skill
from textbook.api import concepts
from textbook.models import Concept, QuestionTags, Section


@dataclass(frozen=True, slots=True)
class Cell:
    level: Level
    answers: int


@dataclass(frozen=True, slots=True)
class HeatMap:
    sections: list[Section]
    rows: list[tuple[Enrolment, list[Cell]]]


@dataclass(frozen=True, slots=True)
class MissedConcept:
    concept: Concept
    missed: int
    answers: int


def build_heat_map(course: Course) -> HeatMap:
    """Each student's mastery of each section that has questions."""
    asked = courses.list_questions(course).exclude(wording__kind="open").values("section")
    sections = list(courses.list_sections(course).filter(pk__in=asked))
    skills = [section_skill(str(section.pk)) for section in sections]
    rows = Mastery.objects.filter(enrolment__course=course, skill__in=skills)
    now = timezone.now().timestamp()
    cells = {}
    for enrolment_id, skill, *values in rows.values_list("enrolment_id", "skill", *STATE_FIELDS):
        state = State(*values)
        cells[enrolment_id, skill] = Cell(level(state, now), state.answers)
    blank = Cell("unknown", 0)
    students = courses.list_students(course)
    return HeatMap(
        sections, [(s, [cells.get((s.pk, skill), blank) for skill in skills]) for s in students]
    )


def list_missed_concepts(course: Course, most: int = 10) -> list[MissedConcept]:
    """The concepts whose questions students most often got wrong at the first attempt."""
    first = answers.list_first_attempts().filter(enrolment__in=courses.list_students(course))
    counts = first.order_by().values("question")
    counts = counts.annotate(missed=Count("pk", filter=Q(score__lt=1)), total=Count("pk"))
    by_question = {row["question"]: (row["missed"], row["total"]) for row in counts}
    totals: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for tags in QuestionTags.objects.filter(question__book__courses=course):
        missed, total = by_question.get(tags.pk, (0, 0))
        for key, _ in tags.concepts:
            totals[key][0] += missed
            totals[key][1] += total
    worst = sorted(totals, key=lambda key: (-totals[key][0], totals[key][1]))[:most]
    found = concepts.find_concepts(course.books.all(), worst)
    return [MissedConcept(found[key], *totals[key]) for key in worst if totals[key][0]]
