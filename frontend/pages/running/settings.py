"""A course's settings, the end of its term, and trying it as a student."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.course_forms import ZoneField, read_ticked
from frontend.forms import refusal_as_message, refusal_on_form
from learners.api import courses, library
from recommender.api import jobs, pipeline, teaching


class DetailsForm(forms.Form):
    title = forms.CharField(label="Course title", max_length=200)
    time_zone = ZoneField(help_text="Due dates are shown in it. Changing it moves none of them.")


class CopyForm(forms.Form):
    title = forms.CharField(label="Title of the new course", max_length=200)
    first_due = forms.DateField(
        label="Its first assignment is due on",
        help_text="The others keep their distance from it, and all keep their time of day.",
        widget=forms.DateInput({"type": "date"}),
    )


def settings(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_instructor(request, course)
    found = enrolment.course
    initial = {"title": found.title, "time_zone": found.time_zone}
    form = DetailsForm(request.POST or None, initial=initial)
    if form.is_valid():
        courses.describe_course(found, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("course-settings", course)
    context = {
        "enrolment": enrolment,
        "course": found,
        "form": form,
        "chapters": courses.list_chapters(found.books.all()),
        "left_out": set(found.left_out.values_list("pk", flat=True)),
        "other_books": library.list_teachable_books(enrolment.user).exclude(courses=found),
        "job": jobs.find_latest_job(found, pipeline.refresh_course),
    }
    return render(request, "running/settings.html", context)


@require_POST
def choose_reading(request: HttpRequest, course: str) -> HttpResponse:
    """A book with no chapter ticked leaves the course, and one that is added is taught whole."""
    found = access.as_instructor(request, course).course
    ticked, chapters = read_ticked(request, "chapter"), courses.list_chapters(found.books.all())
    books = {chapter.book for chapter in chapters if chapter.pk in ticked}
    books |= {access.teachable_book(request, slug) for slug in request.POST.getlist("book")}
    left_out = [c.pk for c in chapters if c.book in books and c.pk not in ticked]
    with refusal_as_message(request):
        teaching.choose_reading(found, books, left_out)
        messages.success(request, "Saved what the course teaches.")
    return redirect("course-settings", course)


@require_POST
def archive(request: HttpRequest, course: str) -> HttpResponse:
    found = access.as_instructor(request, course).course
    courses.set_archived(found, "archive" in request.POST)
    messages.success(request, f"The course is {'archived' if found.archived else 'open again'}.")
    return redirect("course-settings", course)


def copy(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_instructor(request, course)
    instructor, found = access.as_approved_instructor(request), enrolment.course
    form = CopyForm(request.POST or None, initial={"title": found.title})
    if not found.assignments.exists():
        del form.fields["first_due"]
    if form.is_valid():
        with refusal_on_form(form):
            made = teaching.copy_course(found, instructor, **form.cleaned_data)
            messages.success(request, "This is the new course. Its students join by a new link.")
            return redirect("assignments", made.slug)
    context = {"enrolment": enrolment, "course": found, "form": form}
    return render(request, "running/copy.html", context)


@require_POST
def clear_trial(request: HttpRequest, course: str) -> HttpResponse:
    teaching.clear_trial(access.as_staff(request, course))
    messages.success(request, "Your trial answers and reading are cleared.")
    return redirect("course", course)


_ALL = "courses/<slug:course>/settings"
urls = [
    path(f"{_ALL}/", settings, name="course-settings"),
    path(f"{_ALL}/reading/", choose_reading, name="choose-reading"),
    path(f"{_ALL}/archive/", archive, name="archive-course"),
    path(f"{_ALL}/copy/", copy, name="copy-course"),
    path("courses/<slug:course>/clear-trial/", clear_trial, name="clear-trial"),
]
