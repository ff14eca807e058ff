"""One student, as their instructor sees them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from learners.api import courses, mastery
from learners.api.figures import columns, heat_map
from learners.api.figures.scope import Scope
from learners.api.logs import FOREIGN
from learners.models import Enrolment, Visit
from learners.statistics.intervals import Tally
from learners.tracing.mastery import State, level, observe, section_skill
from recommender.api import recommendations, replaying
from recommender.models import Recommendation
from textbook.models import Section


@dataclass(frozen=True, slots=True)
class Day:
    """How many sections, and concepts of imported logs, stood at each level when a day ended."""

    date: date
    answers: int  # first attempts so far
    mastered: int
    growing: int
    weak: int


@dataclass(frozen=True, slots=True)
class Station:
    """Where the student stands on one section."""

    section: Section
    visit: Visit | None
    questions: int
    tally: Tally
    level: str


def trace_days(student: Enrolment) -> list[Day]:
    """Replays the log, with one entry for each day of answering and one for today."""
    course = student.course
    history = replaying.load_history(student, replaying.load_templates(course))
    tracer, zone = mastery.load_tracer(course), ZoneInfo(course.time_zone)
    taught = courses.list_sections(course).values_list("pk", flat=True)
    sections = {section_skill(str(pk)) for pk in taught}
    states: dict[str, State] = {}
    answers, days = 0, {}

    def take_stock(at: float) -> None:
        counted = (key for key in states if key in sections or key.startswith(FOREIGN))
        levels = Counter(level(states[key], at) for key in counted)
        day = datetime.fromtimestamp(at, zone).date()
        days[day] = Day(day, answers, levels["mastered"], levels["growing"], levels["weak"])

    for _, session in groupby(history, lambda e: datetime.fromtimestamp(e.at, zone).date()):
        for evidence in session:
            states |= observe(states, evidence, tracer)
            answers += 1
        take_stock(evidence.at)
    if history:
        take_stock(max(timezone.now().timestamp(), history[-1].at))
    return list(days.values())


def list_stations(student: Enrolment) -> list[Station]:
    scope = Scope(student.course, only=(student.pk,))
    listed = columns.list_section_columns(scope, unasked=True)
    visits = {visit.section_id: visit for visit in student.visits.all()}
    return [
        Station(
            scope.sections[column.sections[0]],
            visits.get(column.sections[0]),
            len(column.set_items),
            scope.marks.tally_items(column.items),
            cell.level,
        )
        for row in heat_map.build_heat_map(scope, listed).rows
        for column, cell in zip(listed, row.cells, strict=True)
    ]


def list_recommendations(student: Enrolment) -> QuerySet[Recommendation]:
    """The latest first."""
    cards = recommendations.list_recommendations(student).select_related("answer__wording")
    return cards.order_by("-answer__at", "answer_id", "position")
