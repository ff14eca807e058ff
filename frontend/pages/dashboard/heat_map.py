"""How is the class doing?"""

from django.http import HttpResponse
from django.urls import path

from frontend.pages.dashboard import tables
from frontend.pages.dashboard.filters import HeatMapForm, read_form
from frontend.pages.dashboard.showing import ALL_FILTERS, Screen, screen
from learners.api.figures import columns
from learners.api.figures.heat_map import Grain, Measure, build_heat_map, choose_columns
from textbook.errors import Refusal

MEASURES = {"knowing": "Knowing", "trying": "Trying", "reading": "Reading"}


@screen(*ALL_FILTERS)
def heat_map(screen: Screen) -> HttpResponse:
    scope, asked = screen.scope, read_form(HeatMapForm(screen.request.GET))
    measure: Measure = asked["show"] or "knowing"
    grain: Grain = asked["by"] or "chapters"
    within = asked["within"]
    if measure == "knowing":  # which is always today's
        screen.filters = ("group",)
    section = scope.sections.get(within) if grain == "concepts" else None
    if grain == "concepts" and section is None:
        raise Refusal("Open a chapter and then a section to see its concepts.")
    chapters = {s.chapter_id: s.chapter for s in scope.sections.values() if grain == "sections"}
    listed = choose_columns(scope, measure, grain, within)
    found = build_heat_map(scope, listed, measure, asked["sort"])
    context = {
        "heat_map": found,
        "page": screen.paginate(found.rows),
        "measures": MEASURES,
        "grain": grain,
        "sort": asked["sort"],
        "chapter": section.chapter if section else chapters.get(within),
        "section": section,
        "has_logs": columns.has_foreign_concepts(scope),
    }
    return screen.show("heat_map", context, **{measure: lambda: tables.tabulate_heat_map(found)})


urls = [path("courses/<slug:course>/class/heat-map/", heat_map, name="class-heat-map")]
