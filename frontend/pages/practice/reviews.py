"""A review session, from its start to its result."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from recommender.api import reviews
from textbook.errors import Refusal


class FocusForm(forms.Form):
    section = forms.IntegerField(required=False)
    first = forms.IntegerField(required=False)
    last = forms.IntegerField(required=False)


@require_POST
def start(request: HttpRequest, course: str) -> HttpResponse:
    enrolment, form = access.as_member(request, course), FocusForm(request.POST)
    if not form.is_valid():
        raise Http404
    try:
        review = reviews.start_review(enrolment, **form.cleaned_data)
    except Refusal as refusal:
        messages.info(request, str(refusal))
        return redirect("course", course)
    return redirect("review", course, review.pk)


def session(request: HttpRequest, course: str, review: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    row = get_object_or_404(enrolment.reviews, pk=review)
    questions = reviews.ask_review(row)
    context = {
        "enrolment": enrolment,
        "course": enrolment.course,
        "review": row,
        "questions": questions,
        "answered": sum(question.verdict != "unanswered" for question in questions),
    }
    return render(request, "practice/review.html", context)


def result(request: HttpRequest, course: str, review: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    row = get_object_or_404(enrolment.reviews, pk=review)
    context = {"enrolment": enrolment, "course": enrolment.course, "review": row}
    return render(request, "practice/result.html", context | {"result": reviews.sum_up_review(row)})


urls = [
    path("courses/<slug:course>/review/", start, name="reviews"),
    path("courses/<slug:course>/review/<int:review>/", session, name="review"),
    path("courses/<slug:course>/review/<int:review>/result/", result, name="review-result"),
]
