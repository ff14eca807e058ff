"""Who needs help."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median_low
from typing import Any, Literal, get_args

from django.db.models import Count, Max
from django.utils import timezone

from learners.api import homework
from learners.api.figures.concepts import name_concepts
from learners.api.figures.scope import Scope
from learners.models import Assignment, Enrolment, Mastery, Visit
from learners.statistics.intervals import Tally
from learners.statistics.students import Result, compare_students, find_stuck
from learners.tracing.mastery import State, level

Kind = Literal["struggling", "stuck", "inactive", "overdue", "behind"]
KINDS: tuple[Kind, ...] = get_args(Kind)  # the gravest first
ABSENCE = timedelta(days=7)  # longer than the middle student's, so that a holiday alarms nobody
UNDER_WAY = 6  # first attempts by the middle student, before anyone counts as behind
FEWEST_STARTED = 3  # or half the class, so that one keen student does not set the pace
MOST_CONCEPTS = 3


@dataclass(frozen=True, slots=True)
class Concern:
    kind: Kind
    reason: str
    concept: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    student: Enrolment
    tally: Tally  # of first attempts
    expected: float | None  # the share that classmates got right on the same questions
    lead: float
    sections_read: int
    active_at: datetime | None
    concerns: list[Concern]


def summarise_students(scope: Scope, among: Sequence[Enrolment] = ()) -> list[Summary]:
    """These or all: the gravest concerns first, then from the furthest below the class."""
    among = among or scope.students
    results, stuck = compare_students(scope.marks), _list_stuck(scope)
    read, active = _load_activity(scope)
    tallies = {s.pk: scope.marks.students.get(s.pk, Tally()) for s in scope.students}
    overdue = homework.find_overdue(scope.course, among)
    usual = _find_usual_pace(tallies.values())
    usually_active = median_low(active.values()) if active else None
    summaries = []
    for student in among:
        pk, result = student.pk, results.get(student.pk)
        concerns = [
            *_judge_result(result),
            *stuck[pk],
            *_judge_pace(tallies[pk].answers, usual, active.get(pk), usually_active),
            *_judge_homework(overdue[pk]),
        ]
        expected, lead = (result.classmates, result.lead) if result else (None, 0.0)
        summaries.append(
            Summary(student, tallies[pk], expected, lead, read.get(pk, 0), active.get(pk), concerns)
        )
    return sorted(summaries, key=_by_need)


def summarise_student(scope: Scope, student: Enrolment) -> Summary:
    return summarise_students(scope, [student])[0]


def _by_need(summary: Summary) -> tuple[Any, ...]:
    return min((KINDS.index(c.kind) for c in summary.concerns), default=len(KINDS)), summary.lead


def _load_activity(scope: Scope) -> tuple[dict[int, int], dict[int, datetime]]:
    """By student, the sections read to the end, and the last time that they read or answered."""
    active = dict(scope.all_answers.values_list("enrolment").annotate(Max("at")))
    visits = Visit.objects.filter(scope.theirs()).values_list("enrolment")
    read = {}
    for student, finished, at in visits.annotate(Count("finished_at"), Max("at")):
        read[student], active[student] = finished, max(at, active.get(student, at))
    return read, active


def _judge_result(result: Result | None) -> Iterator[Concern]:
    if result and result.struggling:
        tally, others = result.tally, result.classmates
        if others is not None and others > tally.right / tally.answers:
            against = f"where classmates got {others:.0%} on the same questions"
        else:
            against = "far below what the class gets on other questions"
        got = f"Got {tally.share:.0%} of {tally.answers} first attempts right"
        yield Concern("struggling", f"{got}, {against}.")


def _judge_homework(overdue: list[Assignment]) -> Iterator[Concern]:
    if overdue:
        titles = ", ".join(f"“{assignment}”" for assignment in overdue)
        yield Concern("overdue", f"Has not finished {titles}.")


def _find_usual_pace(tallies: Collection[Tally]) -> int:
    """The first attempts of the middle student, among those who have made any."""
    started = [tally.answers for tally in tallies if tally.answers]
    enough = started and len(started) >= min(FEWEST_STARTED, len(tallies) / 2)
    return median_low(started) if enough else 0


def _judge_pace(
    answers: int, usual: int, active_at: datetime | None, usually_active: datetime | None
) -> Iterator[Concern]:
    if usual < UNDER_WAY or usually_active is None:
        return
    tried = f"{answers} question{'s' * (answers != 1)}"
    pace = f"{tried}, where half of those who have started have tried {usual}"
    if active_at is None:
        yield Concern("inactive", f"Has not started: {pace}.")
    elif answers < usual and usually_active - active_at >= ABSENCE:
        days = (timezone.now() - active_at).days
        yield Concern("inactive", f"Not seen for {days} days, and has tried {pace}.")
    elif answers < usual / 2:
        yield Concern("behind", f"Has tried {pace}.")


def _list_stuck(scope: Scope) -> defaultdict[int, list[Concern]]:
    """A student who has since got the concept right is no longer stuck on it."""
    found = {
        (student, key): tally
        for student, key, tally in find_stuck(scope.marks, scope.retries, scope.needing)
    }
    keys = {key for _, key in found}
    rows = Mastery.objects.filter(enrolment__in={student for student, _ in found}, skill__in=keys)
    by_key, now = name_concepts(scope, keys), timezone.now().timestamp()
    stuck = defaultdict[int, list[Concern]](list)
    for student, key, *state in rows.order_by("known", "skill").values_list(
        "enrolment", "skill", *State._fields
    ):
        tally = found.get((student, key))
        if tally and level(State(*state), now) == "weak" and len(stuck[student]) < MOST_CONCEPTS:
            misses = f"{tally.answers - tally.right:g} of {tally.answers} attempts wrong"
            reason = f"Keeps missing “{by_key[key].name}”: {misses}."
            stuck[student].append(Concern("stuck", reason, key))
    return stuck
