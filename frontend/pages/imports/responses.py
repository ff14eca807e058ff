"""Answer logs, into a course and out of it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from frontend import access
from frontend.downloads import download
from frontend.forms import refusal_on_form
from learners.api import logs
from learners.formats.responses import write_datashop
from recommender.api import jobs, responses


class LogForm(forms.Form):
    log = forms.FileField(
        label="The log",
        help_text="A DataShop transaction or student-step export, zipped or not, or a sheet with "
        "the columns student, question and correct.",
    )
    kc_model = forms.CharField(
        required=False,
        max_length=200,
        label="KC model (optional)",
        help_text="Which of the log’s models names the concepts.",
    )
    kc_file = forms.FileField(
        required=False, label="KC-model file (optional)", help_text="It replaces the log’s own."
    )


def answer_logs(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_instructor(request, course)
    form = LogForm(request.POST, request.FILES) if request.method == "POST" else LogForm()
    with refusal_on_form(form):
        if form.is_valid():
            responses.queue_log(enrolment.course, enrolment.user, **form.cleaned_data)
            return redirect("answer-logs", course)
    job = jobs.find_latest_job(enrolment.course, responses.import_uploaded_log)
    context = {"enrolment": enrolment, "course": enrolment.course, "form": form, "job": job}
    return render(request, "imports/responses.html", context)


def datashop(request: HttpRequest, course: str) -> HttpResponse:
    text = write_datashop(logs.list_responses(access.as_instructor(request, course).course))
    return download(text, f"{course}-transactions.txt", "text/tab-separated-values; charset=utf-8")


urls = [
    path("courses/<slug:course>/logs/", answer_logs, name="answer-logs"),
    path("courses/<slug:course>/logs/transactions.txt", datashop, name="datashop"),
]
