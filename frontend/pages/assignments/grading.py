"""What staff see of assignments: the list, the gradebook, results, and extensions."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from frontend import access
from frontend.course_forms import CourseTimeField, find_chosen_group
from frontend.downloads import download_table
from learners.api import assignments, clock, courses, gradebook, grades, homework, members
from learners.models import Assignment, Course
from textbook.errors import Refusal


class ExtensionForm(forms.Form):
    def __init__(self, course: Course, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["due_at"] = CourseTimeField(course, "Due for this student")


def _enter(request: HttpRequest, course: str, assignment: int) -> dict[str, Any]:
    enrolment = access.as_staff(request, course)
    row = get_object_or_404(enrolment.course.assignments, pk=assignment)
    return {"enrolment": enrolment, "course": enrolment.course, "assignment": row}


def listing(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    if not enrolment.is_staff:
        return redirect("all-homework", course)
    loads = grades.list_loads(enrolment.course, list(enrolment.course.assignments.all()))
    context = {"enrolment": enrolment, "course": enrolment.course, "now": timezone.now()}
    return render(request, "assignments/list.html", context | {"loads": loads})


def book(request: HttpRequest, course: str, suffix: str = "") -> HttpResponse:
    enrolment = access.as_staff(request, course)
    group = find_chosen_group(request, enrolment.course)
    header, rows = gradebook.tabulate_gradebook(enrolment.course, group)
    if suffix:
        return download_table(header, rows, f"{course}-gradebook", suffix)
    figures = len(members.WHO)
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "group": group,
        "groups": enrolment.course.groups.all(),
        "header": header[figures:],
        "rows": [(*row[:figures], row[figures:]) for row in rows],
    }
    return render(request, "assignments/gradebook.html", context)


def results(request: HttpRequest, course: str, assignment: int) -> HttpResponse:
    if not access.as_member(request, course).is_staff:
        return redirect("homework", course, assignment)
    context = _enter(request, course, assignment)
    summary = gradebook.sum_up_assignment(context["assignment"])
    return render(request, "assignments/results.html", context | {"summary": summary})


def written(request: HttpRequest, course: str, assignment: int) -> HttpResponse:
    context = _enter(request, course, assignment)
    rows = gradebook.list_written_answers(context["assignment"])
    page = Paginator(rows, 100).get_page(request.GET.get("page"))
    return render(request, "assignments/written.html", context | {"page": page})


def download(
    request: HttpRequest,
    course: str,
    assignment: int,
    suffix: str,
    tabulate: Callable[[Assignment], gradebook.Table],
    name: str,
) -> HttpResponse:
    row = _enter(request, course, assignment)["assignment"]
    return download_table(*tabulate(row), slugify(f"{course} {row} {name}"), suffix)


def student_work(request: HttpRequest, course: str, assignment: int, student: int) -> HttpResponse:
    """Also takes the form that gives this student an extension."""
    context = _enter(request, course, assignment)
    row, found = context["assignment"], context["course"]
    member = get_object_or_404(courses.list_students(found), pk=student)
    work = homework.get_homework(member, row)
    form = ExtensionForm(found, request.POST or None, initial={"due_at": work.due_at})
    if form.is_valid():
        try:
            extension = assignments.extend_assignment(row, member, form.cleaned_data["due_at"])
        except Refusal as refusal:
            form.add_error("due_at", str(refusal))
        else:
            until = clock.write_time(found, extension.due_at)
            messages.success(request, f"{member.user} now has until {until}.")
            return redirect(request.path)
    context |= {
        "student": member,
        "work": work,
        "form": form,
        "reading": homework.mark_reading(member, row),
        "marks": homework.mark_questions(member, row),
    }
    return render(request, "assignments/student.html", context)


@require_POST
def end_extension(request: HttpRequest, course: str, assignment: int, student: int) -> HttpResponse:
    context = _enter(request, course, assignment)
    member = get_object_or_404(courses.list_students(context["course"]), pk=student)
    assignments.end_extension(context["assignment"], member)
    messages.success(request, f"{member.user} has the usual due date again.")
    return redirect("student-work", course, assignment, student)


_ALL = "courses/<slug:course>/assignments"
_ONE = f"{_ALL}/<int:assignment>"
_RESULTS = {"tabulate": gradebook.tabulate_results, "name": "results"}
_WRITTEN = {"tabulate": gradebook.tabulate_written_answers, "name": "written answers"}
urls = [
    path(f"{_ALL}/", listing, name="assignments"),
    path(f"{_ALL}/gradebook/", book, name="gradebook"),
    path(f"{_ALL}/gradebook.<slug:suffix>", book, name="gradebook"),
    path(f"{_ONE}/", results, name="assignment-results"),
    path(f"{_ONE}/results.<slug:suffix>", download, _RESULTS, name="results-file"),
    path(f"{_ONE}/written/", written, name="written-answers"),
    path(f"{_ONE}/written.<slug:suffix>", download, _WRITTEN, name="written-file"),
    path(f"{_ONE}/students/<int:student>/", student_work, name="student-work"),
    path(f"{_ONE}/students/<int:student>/end-extension/", end_extension, name="end-extension"),
]
