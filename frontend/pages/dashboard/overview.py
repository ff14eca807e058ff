"""The top of each list."""

from dataclasses import replace

from django.http import HttpResponse
from django.urls import path, reverse

from frontend.invitations import find_site
from frontend.pages.dashboard import tables
from frontend.pages.dashboard.showing import Screen, screen
from learners.api.figures import columns, concepts, heat_map, questions, students
from recommender.api import jobs

MOST_CELLS = 2000
MOST_MISSED = 6


@screen()
def overview(screen: Screen) -> HttpResponse:
    scope = screen.scope
    analyses = questions.analyse_questions(scope)
    lessons = concepts.list_lessons(scope, analyses)
    missed = concepts.rank_by_misses(lessons)
    sections = columns.list_section_columns(scope)
    shown = scope.students[: 1 + MOST_CELLS // max(len(sections), 30)]
    first = replace(scope, only=tuple(student.pk for student in shown))
    context = {
        "link": find_site(screen.request) + reverse("join", args=[screen.course.code]),
        "invited": screen.course.invitations.filter(enrolment=None).count(),
        "job": jobs.find_latest_job(screen.course),
        "simulated": sum(student.user.simulated for student in scope.students),
        "weak": [lesson for lesson in lessons if lesson.grasp.weak],
        "needy": [summary for summary in students.summarise_students(scope) if summary.concerns],
        "flagged": [analysis for analysis in analyses if analysis.flags],
        "missed": missed[:MOST_MISSED],
        "heat_map": heat_map.build_heat_map(first, sections),
    }
    return screen.show(
        "overview",
        context,
        missed=lambda: tables.tabulate_lessons(missed),
        mastery=lambda: tables.tabulate_heat_map(heat_map.build_mastery_map(scope)),
    )


urls = [path("courses/<slug:course>/class/", overview, name="dashboard")]
