"""Where students stand on their assignments, by the same rules as the gradebook."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from learners.api import assignments, grades
from learners.models import Assignment, Course, Enrolment
from textbook.models import Question, Section
from textbook.prepared import prepared

A_FEW = 3
Part = TypeVar("Part", Section, Question)


@dataclass(frozen=True, slots=True)
class Homework:
    """One assignment, as it stands for one student."""

    assignment: Assignment
    due_at: datetime
    load: grades.Load
    grade: grades.Grade

    @property
    def is_extended(self) -> bool:
        return self.due_at > self.assignment.due_at

    @property
    def is_past(self) -> bool:
        return self.due_at < timezone.now()

    @property
    def is_done(self) -> bool:
        return self.grade.completes(self.load)


@dataclass(frozen=True, slots=True)
class Mark(Generic[Part]):
    """What one section or question of an assignment has earned."""

    part: Part
    possible: int
    points: float
    tries: int  # for a section, 1 once it is read
    late: bool


def list_homework(student: Enrolment) -> list[Homework]:
    """The soonest due comes first."""
    return _assess(student, list(assignments.list_own_assignments(student)))


def get_homework(student: Enrolment, assignment: Assignment) -> Homework:
    return _assess(student, [assignments.list_own_assignments(student).get(pk=assignment.pk)])[0]


def list_pressing_homework(student: Enrolment) -> list[Homework]:
    """The last few overdue that can still earn late credit, then the next few, undone first."""
    works = [] if student.course.archived else list_homework(student)
    overdue = [w for w in works if w.is_past and w.assignment.late_credit and not w.is_done]
    coming = sorted((w for w in works if not w.is_past), key=lambda work: work.is_done)
    return overdue[-A_FEW:] + coming[:A_FEW]


def find_overdue(course: Course, students: Sequence[Enrolment]) -> dict[int, list[Assignment]]:
    """By student id, which of the last few assignments to fall due they should have finished."""
    latest = list(course.assignments.filter(due_at__lte=timezone.now()).reverse()[:A_FEW])
    finished = grades.find_finished(course, grades.list_loads(course, latest), students)
    overdue = assignments.find_due(latest, students) - finished
    return {s.pk: [row for row in latest[::-1] if (s.pk, row.pk) in overdue] for s in students}


def _assess(student: Enrolment, own: Sequence[Any]) -> list[Homework]:
    loads = grades.list_loads(student.course, own)
    found = grades.load_grades(student.course, loads, [student])
    return [
        Homework(row, row.own_due_at, load, found[student.pk, row.pk])
        for row, load in zip(own, loads, strict=True)
    ]


def mark_reading(student: Enrolment, assignment: Assignment) -> list[Mark[Section]]:
    credit = _gather(_credit_visits(student.course, assignment, student))
    sections = assignments.list_assigned_sections(assignment)
    return [_mark(s, assignment.reading_points, credit[s.pk]) for s in sections]


def mark_questions(student: Enrolment, assignment: Assignment) -> list[Mark[Question]]:
    credit = _gather(_credit_answers(student.course, assignment, student))
    tried = set(_list_tried(student.course, assignment, student))
    return [
        Mark(question, 0, 0, int(question.pk in tried), late=False)
        if question.wording.kind == "open"
        else _mark(question, 1, credit[question.pk])
        for question in assignments.list_assigned_questions(assignment)
    ]


@prepared
def _credit_visits(course: Course, assignment: Assignment, student: Enrolment) -> QuerySet[Any]:
    rows = grades.credit_visits(course, [assignment], [student])
    return rows.values_list("section", "points", "on_time")


@prepared
def _credit_answers(course: Course, assignment: Assignment, student: Enrolment) -> QuerySet[Any]:
    rows = grades.credit_answers(course, [assignment], [student])
    return rows.values_list("question", "points", "on_time")


@prepared
def _list_tried(course: Course, assignment: Assignment, student: Enrolment) -> QuerySet[Any]:
    return grades.list_attempts(course, [assignment], [student]).values_list("question", flat=True)


def _gather(rows: Iterable[tuple[int, float, bool]]) -> dict[int, list[tuple[float, bool]]]:
    credit = defaultdict(list)
    for pk, points, on_time in rows:
        credit[pk].append((points, on_time))
    return credit


def _mark(part: Part, possible: int, tries: list[tuple[float, bool]]) -> Mark[Part]:
    points = round(sum(points for points, _ in tries), 2)
    return Mark(part, possible, points, len(tries), not all(on_time for _, on_time in tries))
