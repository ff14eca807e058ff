"""Does rereading help?"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.forms import refusal_as_message
from frontend.pages.dashboard import tables
from frontend.pages.dashboard.showing import ALL_FILTERS, Screen, screen
from learners.statistics.intervals import FEWEST_TO_COMPARE
from recommender.api import rereading, studies
from recommender.ranking.recommend import METHODS


@screen(*ALL_FILTERS)
def observed(screen: Screen) -> HttpResponse:
    uptakes = rereading.count_uptake(screen.scope)
    after, without = rereading.observe_rereading(screen.scope)
    outcomes = [("Opened a recommendation", after), ("Opened none", without)]
    found = list(screen.course.studies.all())
    context = {
        "total": rereading.sum_uptake(uptakes),
        "page": screen.paginate(uptakes, 15),
        "outcomes": outcomes if after.answers or without.answers else [],
        "studies": found,
        "running": any(study.ended_at is None for study in found),
        "methods": METHODS,
    }
    return screen.show(
        "rereading",
        context,
        sections=lambda: tables.tabulate_uptake(uptakes),
        outcomes=lambda: tables.tabulate_tallies("After a wrong first attempt", outcomes),
    )


@screen()
def study(screen: Screen, study: int) -> HttpResponse:
    finding = studies.assess_study(get_object_or_404(screen.course.studies, pk=study))
    context = {"finding": finding, "study": finding.study, "fewest": FEWEST_TO_COMPARE}
    return screen.show("study", context, study=lambda: tables.tabulate_finding(finding))


@require_POST
def start(request: HttpRequest, course: str) -> HttpResponse:
    taught, chosen = access.as_instructor(request, course).course, request.POST
    with refusal_as_message(request):
        started = studies.start_study(taught, chosen.get("first", ""), chosen.get("second", ""))
        return redirect("class-study", course, started.pk)
    return redirect("class-rereading", course)


@require_POST
def end(request: HttpRequest, course: str, study: int) -> HttpResponse:
    taught = access.as_instructor(request, course).course
    studies.end_study(get_object_or_404(taught.studies, pk=study))
    return redirect("class-study", course, study)


_REREADING = "courses/<slug:course>/class/rereading/"
urls = [
    path(_REREADING, observed, name="class-rereading"),
    path(_REREADING + "studies/", start, name="start-study"),
    path(_REREADING + "studies/<int:study>/", study, name="class-study"),
    path(_REREADING + "studies/<int:study>/end/", end, name="end-study"),
]
