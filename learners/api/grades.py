"""The rules of credit. Grades are never stored: they follow the answer log and the visits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce, Greatest

from learners.api import answers, courses
from learners.api.assignments import list_assignable_questions
from learners.api.gathering import Gather
from learners.models import Answer, Assignment, Course, Enrolment, Extension, Visit
from textbook.models import Question
from textbook.prepared import prepared


@dataclass(frozen=True, slots=True)
class Load:
    """What an assignment asks of each student, of all that the course still teaches."""

    assignment: Assignment
    section_ids: frozenset[int]
    question_ids: frozenset[int]
    written: int  # the open ones among the questions, which earn no points

    @property
    def sections(self) -> int:
        return len(self.section_ids)

    @property
    def questions(self) -> int:
        return len(self.question_ids)

    @property
    def possible(self) -> int:
        return self.sections * self.assignment.reading_points + self.questions - self.written


@dataclass(frozen=True, slots=True)
class Grade:
    points: float
    read: int
    answered: int

    def completes(self, load: Load) -> bool:
        return (self.read, self.answered) == (load.sections, load.questions)


def list_loads(course: Course, assignments: Sequence[Assignment]) -> list[Load]:
    read = dict(_list_sections(course, assignments))
    kinds: dict[int, dict[int, str]] = defaultdict(dict)
    for assignment, pk, kind in _list_questions(course, assignments):
        kinds[assignment][pk] = kind
    return [
        Load(
            row,
            frozenset(read.get(row.pk, ())),
            frozenset(kinds[row.pk]),
            written=list(kinds[row.pk].values()).count("open"),
        )
        for row in assignments
    ]


@prepared
def _list_sections(course: Course, assignments: Sequence[Assignment]) -> QuerySet[Any]:
    sections = courses.list_sections(course).filter(assignments__in=assignments).order_by()
    return sections.values_list("assignments").annotate(Gather("pk"))


@prepared
def _list_questions(course: Course, assignments: Sequence[Assignment]) -> QuerySet[Any]:
    links = _link_questions(list_assignable_questions(course), assignments)
    return links.values_list("assignment", "question", "question__wording__kind")


def _link_questions(among: QuerySet[Question], assignments: Sequence[Assignment]) -> QuerySet[Any]:
    """Starts from the assignments, where a join would have SQLite go through the whole book."""
    links = Assignment.questions.through.objects.filter(assignment__in=assignments)
    return links.filter(Exists(among.filter(pk=OuterRef("question"))))


def load_points(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> dict[tuple[int, int], float]:
    """By the ids of the student and the assignment, with 0 for those who did nothing."""
    points: dict[tuple[int, int], float] = defaultdict(int)
    for student, assignment, total in _sum_points(course, assignments, students):
        points[student, assignment] = round(points[student, assignment] + total, 2)
    return points


@prepared
def _sum_points(
    course: Course, assignments: Sequence[Assignment], students: Sequence[Enrolment]
) -> QuerySet[Any]:
    earning = credit_answers(course, assignments, students).filter(score__gt=0)
    answered, read = (
        rows.values_list("enrolment", "assignment").annotate(Sum("points"))
        for rows in (earning, credit_visits(course, assignments, students))
    )
    return answered.union(read, all=True)


def load_grades(
    course: Course, loads: Sequence[Load], students: Sequence[Enrolment]
) -> dict[tuple[int, int], Grade]:
    """Likewise, with how much of the work is done."""
    points = load_points(course, [load.assignment for load in loads], students)
    done = _count_done(loads, students)
    return {pair: Grade(points[pair], read, answered) for pair, read, answered in done}


def find_finished(
    course: Course, loads: Sequence[Load], students: Sequence[Enrolment]
) -> set[tuple[int, int]]:
    """The ids of each student and assignment where all is read and answered, on time or not."""
    whole = {load.assignment.pk: (load.sections, load.questions) for load in loads}
    done = _count_done(loads, students)
    return {pair for pair, read, answered in done if (read, answered) == whole[pair[1]]}


def _count_done(
    loads: Sequence[Load], students: Sequence[Enrolment]
) -> Iterator[tuple[tuple[int, int], int, int]]:
    """For the ids of each student and assignment, the sections read and the questions answered."""

    def gather(rows: QuerySet[Any], part: str, pks: list[int]) -> dict[int, list[int]]:
        """A range is one sweep of the index, where a list would be a search for each id."""
        span = {f"{part}__gte": min(pks, default=1), f"{part}__lte": max(pks, default=0)}
        rows = rows.filter(enrolment__in=students, **span).order_by()
        return dict(rows.values_list("enrolment").annotate(Gather(part)))

    visits = Visit.objects.filter(finished_at__isnull=False)
    read = gather(visits, "section", [pk for load in loads for pk in load.section_ids])
    attempts = Answer.objects.filter(view=1, attempt=1)
    answered = gather(attempts, "question", [pk for load in loads for pk in load.question_ids])
    for student in students:
        sections, questions = set(read.get(student.pk, ())), set(answered.get(student.pk, ()))
        for load in loads:
            pair = student.pk, load.assignment.pk
            yield pair, len(sections & load.section_ids), len(questions & load.question_ids)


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
        question__in=_link_questions(questions, assignments).values("question"),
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
