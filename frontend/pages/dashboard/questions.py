"""Are my questions good?"""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from frontend import access
from frontend.pages.dashboard import tables
from frontend.pages.dashboard.showing import ALL_FILTERS, Screen, screen
from learners.api import courses, library
from learners.api.figures import concepts, questions
from learners.api.figures.scope import Scope
from learners.api.reports import settle_report
from recommender.api import recommendations, rereading

DONE = {
    "pin": "“{}” now comes first after a wrong answer to this question.",
    "hide": "“{}” is no longer recommended for this question.",
    "reset": "“{}” is left to the ranking again.",
}


class PinForm(forms.Form):
    section = forms.IntegerField()
    action = forms.ChoiceField(choices=DONE)


@screen(*ALL_FILTERS)
def question_list(screen: Screen) -> HttpResponse:
    analyses = questions.analyse_questions(screen.scope)
    context = {"page": screen.paginate(analyses), "flagged": sum(bool(a.flags) for a in analyses)}
    return screen.show("questions", context, questions=lambda: tables.tabulate_analyses(analyses))


@screen(*ALL_FILTERS)
def question(screen: Screen, question: int) -> HttpResponse:
    scope = screen.scope
    found = get_object_or_404(scope.all_questions, pk=question)
    choices, offers = questions.list_choices(scope, found), rereading.list_offers(scope, found)
    reports = questions.list_reports(scope).filter(question=found)
    context = {
        "question": found,
        "book": found.book,
        "analysis": questions.analyse_question(scope, found),
        "concepts": concepts.name_concepts(scope, scope.needs.get(found.pk, [])).values(),
        "choices": choices,
        "reports": reports,
        "offers": offers,
        "may_edit": library.may_change_book(screen.enrolment.user, found.book),
    }
    return screen.show(
        "question",
        context,
        choices=lambda: tables.tabulate_choices(choices),
        reports=lambda: tables.tabulate_reports(reports),
        readings=lambda: tables.tabulate_offers(offers),
    )


@require_POST
def pin(request: HttpRequest, course: str, question: int) -> HttpResponse:
    taught, form = access.as_instructor(request, course).course, PinForm(request.POST)
    found = get_object_or_404(Scope(taught).all_questions, pk=question)
    if not form.is_valid():
        raise Http404
    section = get_object_or_404(courses.list_sections(taught), pk=form.cleaned_data["section"])
    action = form.cleaned_data["action"]
    if action == "reset":
        recommendations.unpin_reading(taught, found, section)
    else:
        recommendations.pin_reading(taught, found, section, hidden=action == "hide")
    messages.success(request, DONE[action].format(section))
    return redirect("class-question", course, question)


@require_POST
def settle(request: HttpRequest, course: str, report: int) -> HttpResponse:
    reports = questions.list_reports(Scope(access.as_instructor(request, course).course))
    found = get_object_or_404(reports, pk=report)
    settle_report(found)
    return redirect(reverse("class-question", args=[course, found.question_id]) + "#reports")


_QUESTIONS = "courses/<slug:course>/class/questions/"
urls = [
    path(_QUESTIONS, question_list, name="class-questions"),
    path(_QUESTIONS + "<int:question>/", question, name="class-question"),
    path(_QUESTIONS + "<int:question>/pins/", pin, name="pin-reading"),
    path("courses/<slug:course>/class/reports/<int:report>/settle/", settle, name="settle-report"),
]
