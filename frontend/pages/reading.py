"""A student's way through the book: contents, a section, an answer, a recommendation."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.addresses import section_address
from learners.api import courses, mastery
from learners.models import Enrolment
from recommender.api import answering, asking, recommendations
from recommender.models import Recommendation
from textbook.api import books
from textbook.errors import Refusal


class AttemptForm(forms.Form):
    attempt = forms.IntegerField(min_value=1)
    wording = forms.IntegerField(min_value=1)


def contents(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    sections = list(courses.list_sections(enrolment.course))
    levels = mastery.load_section_levels(enrolment, sections)
    rows = [{"section": section, "level": levels[section.pk]} for section in sections]
    context = {"enrolment": enrolment, "course": enrolment.course, "rows": rows}
    return render(request, "reading/contents.html", context)


def section(request: HttpRequest, course: str, book: str, key: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    sections = list(courses.list_sections(enrolment.course).filter(book__slug=book))
    place = next((place for place, section in enumerate(sections) if section.key == key), None)
    if place is None:
        raise Http404
    here = sections[place]
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "book": here.book,
        "section": here,
        "sections": sections,
        "previous": sections[place - 1] if place else None,
        "next": sections[place + 1] if place + 1 < len(sections) else None,
        "passages": books.list_passages(here),
        "questions": asking.ask_section(enrolment, here),
        "rereading": _find_rereading(request, enrolment),
    }
    return render(request, "reading/section.html", context)


def _find_rereading(request: HttpRequest, enrolment: Enrolment) -> Recommendation | None:
    pk = request.GET.get("reread", "")
    cards = recommendations.list_recommendations(enrolment)
    return cards.filter(pk=pk).first() if pk.isdecimal() and len(pk) < 19 else None


@require_POST
def answer(request: HttpRequest, course: str, question: int) -> HttpResponse:
    """Gives the page's script the question's new state, and a browser without it a redirect."""
    enrolment = access.as_member(request, course)
    row = get_object_or_404(courses.list_questions(enrolment.course), pk=question)
    form, values, notice = AttemptForm(request.POST), request.POST.getlist("value"), ""
    try:
        if not form.is_valid():
            raise Refusal("Reload the page, and try again.")
        seen = form.cleaned_data
        outcome = answering.submit_answer(
            enrolment, row.pk, values, attempt=seen["attempt"], wording_id=seen["wording"]
        )
    except Refusal as refusal:
        asked, notice, status = asking.ask(enrolment, [row])[0], str(refusal), 422
        asked.values = values
    else:
        asked, status = outcome.question, 200
        if not outcome.recorded and asked.values != values:
            notice = "You had already answered this, so the answer shown is the one that counts."
        elif not outcome.recorded and asked.attempts_left and asked.attempt == seen["attempt"]:
            notice = "That is the answer you gave before, so no attempt was spent."
    is_script = request.headers.get("X-Requested-With") == "fetch"
    if not is_script and not notice:
        return redirect("question", course, question)
    context = {"course": enrolment.course, "book": row.book, "enrolment": enrolment}
    template = "reading/question.html" if is_script else "reading/one_question.html"
    return render(request, template, context | {"question": asked, "notice": notice}, status=status)


def question(request: HttpRequest, course: str, question: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    row = get_object_or_404(courses.list_questions(enrolment.course), pk=question)
    assert row.section
    return redirect(f"{section_address(enrolment.course, row.section)}#q{row.pk}")


def reread(request: HttpRequest, course: str, recommendation: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    card = get_object_or_404(recommendations.list_recommendations(enrolment), pk=recommendation)
    recommendations.open_recommendation(card)
    address = section_address(enrolment.course, card.section)
    return redirect(f"{address}?reread={card.pk}#p{card.passage_id or ''}")


urls = [
    path("courses/<slug:course>/contents/", contents, name="contents"),
    path("courses/<slug:course>/read/<slug:book>/<str:key>", section, name="section"),
    path("courses/<slug:course>/questions/<int:question>/", question, name="question"),
    path("courses/<slug:course>/questions/<int:question>/answers/", answer, name="answer"),
    path("courses/<slug:course>/reread/<int:recommendation>/", reread, name="reread"),
]
