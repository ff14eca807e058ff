"""Answering a question, asking for another like it, and reporting a bad one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from frontend import access
from frontend.addresses import section_address
from frontend.pages.reading.requests import is_script, show, tell
from frontend.parameters import read_number
from learners.api import courses, reports
from learners.models import Enrolment
from recommender.api import answering, asking, practice
from textbook.errors import Refusal
from textbook.models import Question


def question(request: HttpRequest, course: str, question: int) -> HttpResponse:
    """At its section's end or, if it is not among those shown there, on a page of its own."""
    enrolment, row = _find(request, course, question)
    assert row.section
    if row in practice.list_section_questions(enrolment, row.section):
        return redirect(f"{section_address(enrolment.course, row.section)}#q{row.pk}")
    return _show(request, enrolment, row, asking.ask(enrolment, [row])[0])


@require_POST
def answer(request: HttpRequest, course: str, question: int) -> HttpResponse:
    """Gives the page's script the question's new state, and a browser without it a redirect."""
    enrolment, row = _find(request, course, question)
    if request.POST.get("enrolment", str(enrolment.pk)) != str(enrolment.pk):
        message = "Someone else has logged in since this page was opened. Log in again."
        return HttpResponse(message, "text/plain", 409)
    values = request.POST.getlist("value")
    attempt, wording = (read_number(request.POST.get(name)) for name in ("attempt", "wording"))
    view = read_number(request.GET.get("view")) or 1
    try:
        if not attempt or not wording:
            raise Refusal("Reload the page, and try again.")
        outcome = answering.submit_answer(
            enrolment, row.pk, values, view=view, attempt=attempt, wording_id=wording
        )
    except Refusal as refusal:
        asked = asking.ask(enrolment, [row], {row.pk: view})[0]
        asked.values = values
        return _show(request, enrolment, row, asked, str(refusal), 422)
    notice = _explain(outcome, values, attempt)
    if not is_script(request) and not notice and view == 1:  # the only view that has an address
        return redirect("question", course, question)
    return _show(request, enrolment, row, outcome.question, notice)


def _explain(outcome: answering.Outcome, values: list[str], attempt: int) -> str:
    asked = outcome.question
    if outcome.recorded:
        return ""
    if asked.values != values:
        return "You had already answered this, so the answer shown is the one that counts."
    if asked.attempts_left and asked.attempt == attempt:
        return "That is the answer you gave before, so no attempt was spent."
    return ""


def follow_up(request: HttpRequest, course: str, question: int) -> HttpResponse:
    enrolment, row = _find(request, course, question)
    other = practice.find_follow_up(enrolment, row)
    if other is None:
        back = reverse("question", args=[course, question])
        return tell(request, "There is no other question on this for now.", back, refused=True)
    if not is_script(request):
        return redirect("question", course, other.pk)
    return _show(request, enrolment, other, asking.ask(enrolment, [other])[0])


@require_POST
def report(request: HttpRequest, course: str, question: int) -> HttpResponse:
    enrolment, row = _find(request, course, question)
    assert row.section
    back = section_address(enrolment.course, row.section)
    try:
        reports.report_question(enrolment, row, request.POST.get("problem", ""))
    except Refusal as refusal:
        return tell(request, str(refusal), back, refused=True)
    return tell(request, "Thank you. Your instructor will see your report.", back)


def _find(request: HttpRequest, course: str, question: int) -> tuple[Enrolment, Question]:
    enrolment = access.as_member(request, course)
    if (row := courses.find_question(enrolment.course, question)) is None:
        raise Http404
    return enrolment, row


def _show(
    request: HttpRequest,
    enrolment: Enrolment,
    row: Question,
    asked: asking.AskedQuestion,
    notice: str = "",
    status: int = 200,
) -> HttpResponse:
    template = "question" if is_script(request) else "one_question"
    return show(
        request, enrolment, template, status, row=row, book=row.book, question=asked, notice=notice
    )
