"""Who needs help?"""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from frontend.pages.dashboard import charts, tables
from frontend.pages.dashboard.answers import put_in_words
from frontend.pages.dashboard.showing import Screen, screen
from learners.api import courses
from learners.api.figures import log, students
from recommender.api import portraits

LATEST = 10


@screen("group")
def class_list(screen: Screen) -> HttpResponse:
    summaries = students.summarise_students(screen.scope)
    page = screen.paginate(summaries)
    context = {"page": page, "needy": sum(bool(summary.concerns) for summary in summaries)}
    return screen.show("students", context, students=lambda: tables.tabulate_summaries(summaries))


@screen()
def student(screen: Screen, student: int) -> HttpResponse:
    found = get_object_or_404(courses.list_students(screen.course), pk=student)
    days, stations = portraits.trace_days(found), portraits.list_stations(found)
    answers, cards = (
        log.list_answers(screen.scope, student=student),
        portraits.list_recommendations(found),
    )
    context = {
        "student": found,
        "summary": students.summarise_student(screen.scope, found),
        "days": days,
        "chart": charts.plot_days(days),
        "stations": [s for s in stations if s.visit or s.tally.answers or s.level != "unknown"],
        "sections": len(stations),
        "answers": put_in_words(answers[:LATEST]),
        "page": screen.paginate(cards, LATEST),
    }
    return screen.show(
        "student",
        context,
        progress=lambda: tables.tabulate_days(days),
        sections=lambda: tables.tabulate_stations(stations),
        answers=lambda: tables.tabulate_answers(answers),
        recommendations=lambda: tables.tabulate_recommendations(cards),
    )


urls = [
    path("courses/<slug:course>/class/students/", class_list, name="class-students"),
    path("courses/<slug:course>/class/students/<int:student>/", student, name="class-student"),
]
