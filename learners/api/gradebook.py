"""Grades, worked out from the answer log and the visits each time that they are asked for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce, Greatest

from learners.api import answers, courses
from learners.models import Answer, Assignment, Course, Enrolment, Extension, Visit
from textbook.models import Question

Cell = str | float | None


@dataclass(frozen=True, slots=True)
class Column:
    assignment: Assignment
    sections: int
    questions: int  # those that count

    @property
    def possible(self) -> int:
        return self.sections * self.assignment.reading_points + self.questions


@dataclass(slots=True)
class Grade:
    points: float = 0
    read: int = 0
    answered: int = 0


def list_graded_questions(course: Course) -> QuerySet[Question]:
    """Nobody has vouched for a generated question's key, and an open question has none."""
    questions = courses.list_questions(course).exclude(wording__kind="open")
    return questions.exclude(origin=Question.Origin.GENERATED)


def list_columns(course: Course, assignments: Sequence[Assignment]) -> list[Column]:
    def count(rows: QuerySet[Any]) -> dict[int, int]:
        rows = rows.filter(assignments__in=assignments).order_by()
        return dict(rows.values_list("assignments").annotate(Count("pk")))

    sections, questions = count(courses.list_sections(course)), count(list_graded_questions(course))
    return [Column(a, sections.get(a.pk, 0), questions.get(a.pk, 0)) for a in assignments]


def load_grades(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> dict[tuple[int, int], Grade]:
    """By the ids of the student and the assignment, with a grade for those who did nothing."""
    grades: dict[tuple[int, int], Grade] = defaultdict(Grade)
    attempts = credit_answers(course, assignments, students).values_list("enrolment", "assignment")
    for student, assignment, points, answered in attempts.annotate(
        Sum("points"), answered=Count("pk", filter=Q(attempt=1))
    ):
        grades[student, assignment] = Grade(round(points, 2), answered=answered)
    visits = credit_visits(course, assignments, students).values_list("enrolment", "assignment")
    for student, assignment, points, read in visits.annotate(Sum("points"), Count("pk")):
        grade = grades[student, assignment]
        grade.points, grade.read = round(grade.points + points, 2), read
    return grades


def credit_answers(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    """Each attempt, once for each `assignment` that has its question, with the `points` it earns.

    A first attempt earns its score, and a second earns a share of what it adds to that.
    """
    rows = Answer.objects.filter(
        enrolment__in=students,
        view=1,
        attempt__lte=answers.ATTEMPTS,
        score__isnull=False,
        question__in=list_graded_questions(course).values("pk"),
        question__assignments__in=assignments,
    )
    first = Answer.objects.filter(
        enrolment=OuterRef("enrolment"), question=OuterRef("question"), view=1, attempt=1
    )
    gain = Greatest(F("score") - Coalesce(first.order_by().values("score"), 0.0), 0.0)
    earned = Case(
        When(attempt=1, then="score"),
        default=gain * F("question__assignments__second_credit") / 100.0,
    )
    return _credit(rows, "question__assignments", "at", earned)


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
    rows = rows.order_by().annotate(assignment=F(assignment))
    return rows.annotate(on_time=on_time, points=earned * share)


def tabulate_gradebook(course: Course) -> tuple[list[str], list[list[Cell]]]:
    """A row for each student, with their points so far in each assignment."""
    assignments = list(course.assignments.all())
    students = list(courses.list_students(course))
    columns = list_columns(course, assignments)
    grades = load_grades(course, assignments, students)
    possible = sum(column.possible for column in columns)
    header = ["Name", "Username", "Student id"]
    header += [f"{column.assignment} (out of {column.possible})" for column in columns]
    header += [f"Total (out of {possible})", "Percent"]
    rows: list[list[Cell]] = []
    for student in students:
        points = [grades[student.pk, assignment.pk].points for assignment in assignments]
        total = round(sum(points), 2)
        percent = round(100 * total / possible, 1) if possible else None
        user = student.user
        rows.append([user.name, user.username, student.student_id, *points, total, percent])
    return header, rows
