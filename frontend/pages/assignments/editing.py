"""Setting an assignment."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.course_forms import CourseTimeField, read_ticked
from frontend.forms import refusal_on_form
from learners.api import assignments, courses
from learners.models import Assignment, Course


class AssignmentForm(forms.ModelForm):
    reading_points = forms.IntegerField(
        label="Points for reading",
        help_text="For each section read to its end. A question is worth 1.",
        min_value=0,
        max_value=assignments.MOST_READING_POINTS,
    )
    second_credit = forms.IntegerField(
        label="Second attempt (%)",
        help_text="After a miss and the rereading. A first attempt earns 100%.",
        min_value=0,
        max_value=100,
    )
    late_credit = forms.IntegerField(
        label="Late work (%)",
        help_text="The share of its points that late work still earns.",
        min_value=0,
        max_value=100,
    )

    class Meta:
        model = Assignment
        fields = ["title", "due_at", "reading_points", "second_credit", "late_credit"]

    def __init__(self, data: QueryDict | None, instance: Assignment) -> None:
        super().__init__(data, instance=instance)
        self.fields["due_at"] = CourseTimeField(instance.course, "Due")


def edit(request: HttpRequest, course: str, assignment: int | None = None) -> HttpResponse:
    enrolment = access.as_instructor(request, course)
    found = enrolment.course
    is_new = assignment is None
    row = (
        Assignment(course=found) if is_new else get_object_or_404(found.assignments, pk=assignment)
    )
    form = AssignmentForm(request.POST or None, instance=row)
    sections, questions = (_list_chosen(request, row, name) for name in ("sections", "questions"))
    if form.is_valid():
        with refusal_on_form(form):
            assignments.save_assignment(row, sections, questions)
            return redirect("assignment-results", course, row.pk)
    context = {
        "enrolment": enrolment,
        "course": found,
        "assignment": None if is_new else row,
        "form": form,
        "chapters": _lay_out_choices(found, sections, questions),
    }
    return render(request, "assignments/edit.html", context)


def _list_chosen(request: HttpRequest, assignment: Assignment, name: str) -> set[int]:
    if request.method == "POST":
        return read_ticked(request, name)
    return set(getattr(assignment, name).values_list("pk", flat=True)) if assignment.pk else set()


def _lay_out_choices(
    course: Course, sections: Collection[int], questions: Collection[int]
) -> list[dict[str, Any]]:
    by_section = defaultdict(list)
    rows = assignments.list_assignable_questions(course)
    for pk, home, kind, text in rows.values_list("pk", "section", "wording__kind", "wording__text"):
        by_section[home].append((pk, text, kind == "open", pk in questions))
    chapters: dict[int, dict[str, Any]] = {}
    for section in courses.list_sections(course):
        blank = {"chapter": section.chapter, "book": section.book, "rows": [], "is_used": False}
        entry = chapters.setdefault(section.chapter_id, blank)
        is_chosen, own = section.pk in sections, by_section[section.pk]
        entry["rows"].append((section, is_chosen, own))
        entry["is_used"] |= is_chosen or any(pk in questions for pk, *_ in own)
    return list(chapters.values())


@require_POST
def delete(request: HttpRequest, course: str, assignment: int) -> HttpResponse:
    row = get_object_or_404(access.as_instructor(request, course).course.assignments, pk=assignment)
    row.delete()
    messages.success(request, f"Deleted “{row}”. The students’ answers are kept.")
    return redirect("assignments", course)


_ONE = "courses/<slug:course>/assignments/<int:assignment>"
urls = [
    path("courses/<slug:course>/assignments/new/", edit, name="new-assignment"),
    path(f"{_ONE}/edit/", edit, name="edit-assignment"),
    path(f"{_ONE}/delete/", delete, name="delete-assignment"),
]
