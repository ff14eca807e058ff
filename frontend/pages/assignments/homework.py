"""What a student sees of assignments."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from frontend import access
from learners.api import homework
from recommender.api import asking


def listing(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    context = {"enrolment": enrolment, "course": enrolment.course}
    works = homework.list_homework(enrolment)
    return render(request, "assignments/all_homework.html", context | {"works": works})


def one(request: HttpRequest, course: str, assignment: int) -> HttpResponse:
    """The page's script asks for the standing alone, after each answer."""
    enrolment = access.as_member(request, course)
    row = get_object_or_404(enrolment.course.assignments, pk=assignment)
    marks = homework.mark_questions(enrolment, row)
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "assignment": row,
        "work": homework.get_homework(enrolment, row),
        "reading": homework.mark_reading(enrolment, row),
        "marks": marks,
    }
    if "standing" in request.GET:
        return render(request, "assignments/standing.html", context)
    asked = asking.ask(enrolment, [mark.part for mark in marks])
    return render(request, "assignments/homework.html", context | {"questions": asked})


urls = [
    path("courses/<slug:course>/my-assignments/", listing, name="all-homework"),
    path("courses/<slug:course>/my-assignments/<int:assignment>/", one, name="homework"),
]
