"""A class's grades as tables, each of which feeds a page, its downloads and the API."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from django.db.models import QuerySet

from learners.api import assignments, clock, courses, grades
from learners.api.members import WHO, identify
from learners.models import Answer, Assignment, Course, Enrolment, Group
from textbook.formats.tables.writing import Cell

Table = tuple[list[str], list[list[Cell]]]


@dataclass(frozen=True, slots=True)
class Result:
    """One student's grade on one assignment."""

    student: Enrolment
    grade: grades.Grade
    extended_to: datetime | None


@dataclass(frozen=True, slots=True)
class Summary:
    """A class's results on one assignment."""

    load: grades.Load
    results: list[Result]
    lapsed: int  # its sections and questions that have left the book, and count for nobody

    @property
    def finished(self) -> int:
        return sum(result.grade.completes(self.load) for result in self.results)

    @property
    def started(self) -> list[Result]:
        return [result for result in self.results if result.grade.read or result.grade.answered]

    @property
    def mean_points(self) -> float | None:
        """Among those who have started."""
        points = [result.grade.points for result in self.started]
        return round(fmean(points), 1) if points else None


def tabulate_gradebook(course: Course, group: Group | None = None) -> Table:
    """A row for each student, with their points so far in each assignment."""
    students = courses.list_students(course)
    members = list(students.filter(groups=group) if group else students)
    columns = list(course.assignments.all())
    loads, found = grades.list_loads(course, columns), grades.load_points(course, columns, members)
    counted = _find_counted(course, loads, members)
    rows: list[list[Cell]] = []
    for student in members:
        points = [found[student.pk, assignment.pk] for assignment in columns]
        own = [load for load in loads if (student.pk, load.assignment.pk) in counted]
        earned = sum(found[student.pk, load.assignment.pk] for load in own)
        possible = sum(load.possible for load in own)
        percent = round(100 * earned / possible, 1) if possible else None
        rows.append([*identify(student), *points, round(sum(points), 2), percent])
    titles = [f"{load.assignment} (out of {load.possible})" for load in loads]
    total = f"Total (out of {sum(load.possible for load in loads)})"
    return [*WHO, *titles, total, "Percent of work due or finished"], rows


def _find_counted(
    course: Course, loads: list[grades.Load], students: list[Enrolment]
) -> set[tuple[int, int]]:
    """The ids of each student and assignment that is due for them, or that they finished early."""
    due = assignments.find_due([load.assignment for load in loads], students)
    coming = [
        load for load in loads if any((s.pk, load.assignment.pk) not in due for s in students)
    ]
    return due | grades.find_finished(course, coming, students)


def sum_up_assignment(assignment: Assignment) -> Summary:
    [load] = grades.list_loads(assignment.course, [assignment])
    students = list(courses.list_students(assignment.course))
    found = grades.load_grades(assignment.course, [load], students)
    running = assignment.extensions.filter(due_at__gt=assignment.due_at)
    extensions = dict(running.values_list("enrolment", "due_at"))
    results = [Result(s, found[s.pk, assignment.pk], extensions.get(s.pk)) for s in students]
    linked = assignment.sections.count() + assignment.questions.count()
    return Summary(load, results, linked - load.sections - load.questions)


def tabulate_results(assignment: Assignment) -> Table:
    summary = sum_up_assignment(assignment)
    load = summary.load
    header = [
        *WHO,
        f"Sections read (of {load.sections})",
        f"Questions answered (of {load.questions})",
        f"Points (out of {load.possible})",
        "Extended to",
    ]
    rows: list[list[Cell]] = []
    for result in summary.results:
        grade, until = result.grade, result.extended_to
        extension = clock.write_time(assignment.course, until) if until else ""
        rows.append(
            [*identify(result.student), grade.read, grade.answered, grade.points, extension]
        )
    return header, rows


def list_written_answers(assignment: Assignment) -> QuerySet[Answer]:
    """What students wrote for its open questions, question by question."""
    rows = Answer.objects.filter(
        enrolment__in=courses.list_students(assignment.course),
        question__in=assignments.list_assigned_questions(assignment).filter(wording__kind="open"),
        wording__kind="open",
    )
    order = ("question__book_id", "question__position", "wording_id", "enrolment__user__name")
    return rows.select_related("enrolment__user").prefetch_related("wording").order_by(*order, "pk")


def tabulate_written_answers(assignment: Assignment) -> Table:
    rows: list[list[Cell]] = [
        [
            *identify(answer.enrolment),
            answer.wording.text if answer.wording else "",
            answer.given[0],
            clock.write_time(assignment.course, answer.at),
        ]
        for answer in list_written_answers(assignment)
    ]
    return [*WHO, "Question", "Answer", "Saved"], rows
