"""What should I reteach?"""

from django.http import Http404, HttpResponse
from django.urls import path

from frontend.pages.dashboard import charts, tables
from frontend.pages.dashboard.showing import ALL_FILTERS, Screen, screen
from learners.api.figures import concepts, questions

MOST_LESSONS = 8


@screen(*ALL_FILTERS)
def reteach(screen: Screen) -> HttpResponse:
    analyses = questions.analyse_questions(screen.scope)
    lessons = concepts.list_lessons(screen.scope, analyses)
    weak = [lesson for lesson in lessons if lesson.grasp.weak]
    passages = concepts.find_passages([lesson.concept for lesson in weak[:MOST_LESSONS]])
    context = {
        "weak": weak,
        "first": [(lesson, passages.get(lesson.concept.key)) for lesson in weak[:MOST_LESSONS]],
        "doubted": sum(bool(analysis.doubt) for analysis in analyses),
        "page": screen.paginate(lessons),
    }
    return screen.show("reteach", context, concepts=lambda: tables.tabulate_lessons(lessons))


@screen(*ALL_FILTERS)
def concept(screen: Screen) -> HttpResponse:
    scope, key = screen.scope, screen.request.GET.get("key", "")
    if key not in scope.needing:
        raise Http404
    analyses = questions.analyse_questions(scope, scope.needing[key])
    named = concepts.name_concepts(scope, [key])[key]
    curve = concepts.trace_learning_curve(scope, key)
    context = {
        "concept": named,
        "lesson": concepts.find_lesson(scope, analyses, key),
        "passage": concepts.find_passages([named]).get(key),
        "curve": curve,
        "points": charts.plot_curve(curve),
        "page": screen.paginate(analyses),
    }
    return screen.show(
        "concept",
        context,
        curve=lambda: tables.tabulate_tallies("Question on the concept", enumerate(curve, 1)),
        questions=lambda: tables.tabulate_analyses(analyses),
    )


urls = [
    path("courses/<slug:course>/class/reteach/", reteach, name="class-reteach"),
    path("courses/<slug:course>/class/reteach/concept/", concept, name="class-concept"),
]
