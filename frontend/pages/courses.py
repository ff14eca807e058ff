"""The front page, and starting or joining a course."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from frontend import access
from frontend.course_forms import ZoneField
from frontend.forms import refusal_as_message
from learners.api import courses, library
from recommender.api import teaching
from textbook.errors import Refusal


class CourseForm(forms.Form):
    title = forms.CharField(label="Course title", max_length=200)
    books = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        help_text="With several books, students are sent to whichever explains it best.",
        error_messages={"required": "Choose at least one book."},
    )
    time_zone = ZoneField(required=False, help_text="Due dates are set and shown in it.")


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"demo": settings.DEMO})
    user = access.signed_in(request)
    places = list(courses.list_enrolments(user).prefetch_related("course__books"))
    context = {
        "needs_book": user.is_instructor and not library.list_teachable_books(user).exists(),
        "current": [place for place in places if not place.course.archived],
        "archived": [place for place in places if place.course.archived],
    }
    return render(request, "courses/home.html", context)


@login_not_required
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """The link that an instructor shares. Opening it joins nobody: that takes a press."""
    code = code or request.GET.get("code", "")
    try:
        course = courses.get_course_by_code(code)
    except Refusal as refusal:
        context = {"code": code, "error": refusal if code else ""}
        return render(request, "courses/code.html", context, status=404 if code else 200)
    if request.user.is_authenticated:
        user = access.signed_in(request)
        if request.method == "POST":
            with refusal_as_message(request):
                courses.join_course(user, course)
        if courses.list_enrolments(user).filter(course=course).exists():
            return redirect("course", course.slug)
    return render(request, "courses/join.html", {"invited_to": course})


def new_course(request: HttpRequest) -> HttpResponse:
    instructor = access.as_approved_instructor(request)
    books = library.list_teachable_books(instructor)
    titles = dict(books.values_list("pk", "title"))
    chosen = list(titles) if len(titles) == 1 else request.GET.getlist("book")
    form = CourseForm(request.POST or None, initial={"books": chosen})
    form.fields["books"].choices = titles.items()  # type: ignore[attr-defined]
    if form.is_valid():
        title, reading = form.cleaned_data["title"], books.filter(pk__in=form.cleaned_data["books"])
        zone = form.cleaned_data["time_zone"] or "UTC"
        return redirect("dashboard", teaching.open_course(instructor, title, reading, zone).slug)
    return render(request, "courses/new.html", {"form": form, "has_books": bool(titles)})


urls = [
    path("", home, name="home"),
    path("join/", join, name="join"),
    path("join/<str:code>/", join, name="join"),
    path("courses/new/", new_course, name="new-course"),
]
