"""How a class is doing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from frontend import access
from learners.api import figures
from recommender.api import jobs


def dashboard(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_staff(request, course)
    heat_map = figures.build_heat_map(enrolment.course)
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "link": request.build_absolute_uri(reverse("join", args=[enrolment.course.code])),
        "job": jobs.find_latest_job(enrolment.course),
        "heat_map": heat_map,
        "simulated": sum(student.user.simulated for student, _ in heat_map.rows),
        "missed": figures.list_missed_concepts(enrolment.course),
    }
    return render(request, "dashboard/class.html", context)


urls = [path("courses/<slug:course>/class/", dashboard, name="dashboard")]
