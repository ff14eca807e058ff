"""The rules of credit. Grades are never stored: they follow the answer log and the visits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce, Greatest

from learners.api import answers, courses
from learners.api.assignments import list_assignable_questions
from learners.models import Answer, Assignment, Course, Enrolment, Extension, Visit
from textbook.models import Question

_PAIR = ("enrolment", "assignment")


@dataclass(frozen=True, slots=True)
class Load:
    """What an assignment asks of each student, of all that the course still teaches."""

    assignment: Assignment
    sections: int
    questions: int
    written: int  # the open ones among the questions, which earn no points

    @property
    def possible(self) -> int:
        return self.sections * self.assignment.reading_points + self.questions - self.written

    def is_met_by(self, read: int, answered: int) -> bool:
        return (read, answered) == (self.sections, self.questions)


@dataclass(frozen=True, slots=True)
class Grade:
    points: float
    read: int
    answered: int

    def completes(self, load: Load) -> bool:
        return load.is_met_by(self.read, self.answered)


def list_loads(course: Course, assignments: Sequence[Assignment]) -> list[Load]:
    def count(rows: QuerySet[Any]) -> dict[int, int]:
        rows = rows.filter(assignments__in=assignments).order_by()
        return dict(rows.values_list("assignments").annotate(Count("pk")))

    questions = list_assignable_questions(course)
    kinds = (courses.list_sections(course), questions, questions.filter(wording__kind="open"))
    counts = [count(rows) for rows in kinds]
    return [Load(a, *(found.get(a.pk, 0) for found in counts)) for a in assignments]


def load_points(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> dict[tuple[int, int], float]:
    """By the ids of the student and the assignment, with 0 for those who did nothing."""
    points: dict[tuple[int, int], float] = defaultdict(int)
    earning = credit_answers(course, assignments, students).filter(score__gt=0)
    for rows in (earning, credit_visits(course, assignments, students)):
        for student, assignment, total in rows.values_list(*_PAIR).annotate(Sum("points")):
            points[student, assignment] = round(points[student, assignment] + total, 2)
    return points


def load_grades(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> dict[tuple[int, int], Grade]:
    """Likewise, with how much of the work is done."""
    points = load_points(course, assignments, students)
    read, answered = _count_done(course, assignments, students)
    pairs = ((student.pk, assignment.pk) for student in students for assignment in assignments)
    return {pair: Grade(points[pair], read[pair], answered[pair]) for pair in pairs}


def find_finished(
    course: Course, loads: Sequence[Load], students: Sequence[Enrolment]
) -> set[tuple[int, int]]:
    """The ids of each student and assignment where all is read and answered, on time or not."""
    read, answered = _count_done(course, [load.assignment for load in loads], students)
    pairs = (((s.pk, load.assignment.pk), load) for s in students for load in loads)
    return {pair for pair, load in pairs if load.is_met_by(read[pair], answered[pair])}


def _count_done(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> tuple[Counter[tuple[int, int]], Counter[tuple[int, int]]]:
    """The sections read, and the questions answered."""

    def count(rows: QuerySet[Any]) -> Counter[tuple[int, int]]:
        counts = rows.order_by().values_list(*_PAIR).annotate(Count("pk"))
        return Counter({(student, assignment): n for student, assignment, n in counts})

    first_attempts = list_attempts(course, assignments, students).filter(attempt=1)
    return count(credit_visits(course, assignments, students)), count(first_attempts)


def list_attempts(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    """Each attempt, once for each `assignment` that has its question."""
    return _list_attempts(list_assignable_questions(course), assignments, students)


def credit_answers(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    """Those at graded questions, with whether they were `on_time` and the `points` they earn.

    A first attempt earns its score, and a second earns a share of what it adds to that.
    """
    graded = list_assignable_questions(course).exclude(wording__kind="open")
    first = Answer.objects.filter(
        enrolment=OuterRef("enrolment"), question=OuterRef("question"), view=1, attempt=1
    )
    gain = Greatest(F("score") - Coalesce(first.order_by().values("score"), 0.0), 0.0)
    earned = Case(
        When(attempt=1, then="score"),
        default=gain * F("question__assignments__second_credit") / 100.0,
    )
    rows = _list_attempts(graded, assignments, students).filter(score__isnull=False)
    return _credit(rows, "question__assignments", "at", earned)


def _list_attempts(
    questions: QuerySet[Question], assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    rows = Answer.objects.filter(
        enrolment__in=students,
        view=1,
        attempt__lte=answers.ATTEMPTS,
        question__in=questions.filter(assignments__in=assignments).values("pk"),
        question__assignments__in=assignments,
    )
    return rows.annotate(assignment=F("question__assignments"))


def credit_visits(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    """Likewise for each section that was read to its end."""
    rows = Visit.objects.filter(
        enrolment__in=students,
        finished_at__isnull=False,
        section__in=courses.list_sections(course).values("pk"),
        section__assignments__in=assignments,
    )
    rows = rows.annotate(assignment=F("section__assignments"))
    earned = F("section__assignments__reading_points")
    return _credit(rows, "section__assignments", "finished_at", earned)


def _credit(rows: QuerySet[Any], assignment: str, done_at: str, earned: Any) -> QuerySet[Any]:
    extended = Extension.objects.filter(
        assignment=OuterRef("assignment"),
        enrolment=OuterRef("enrolment"),
        due_at__gte=OuterRef(done_at),
    )
    on_time = Q(**{f"{done_at}__lte": F(f"{assignment}__due_at")}) | Exists(extended)
    share = Case(When(on_time, then=1.0), default=F(f"{assignment}__late_credit") / 100.0)
    return rows.order_by().annotate(on_time=on_time, points=earned * share)
