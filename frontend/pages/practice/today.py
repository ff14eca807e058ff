"""A student's home page in a course."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from frontend import access
from recommender.api.today import plan_today


def today(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    context = {"enrolment": enrolment, "course": enrolment.course, "today": plan_today(enrolment)}
    return render(request, "practice/today.html", context)


urls = [path("courses/<slug:course>/", today, name="course")]
