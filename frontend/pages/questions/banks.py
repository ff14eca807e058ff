"""Question banks, into a book and out of it."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from frontend import access
from frontend.downloads import download, download_table
from frontend.pages.questions.frame import QUESTIONS, show
from recommender.api import authoring, jobs
from textbook.api import exports, questions
from textbook.errors import Refusal
from textbook.formats.banks import template_rows

SHOWN = 100


def import_bank(request: HttpRequest, book: str) -> HttpResponse:
    found, error = access.changeable_book(request, book), None
    if request.method == "POST":
        try:
            if not (files := request.FILES.getlist("file")):
                raise Refusal("Choose a file.")
            authoring.queue_bank(found, access.as_approved_instructor(request), files[0])
            return redirect("import-questions", book)
        except Refusal as refusal:
            error = refusal
    job = jobs.find_latest_job(found, authoring.import_uploaded_bank)
    result = job.result if job else None
    rows = found.questions.select_related("wording")
    context = {n: rows.filter(pk__in=result[n][:SHOWN]) for n in ("added", "changed") if result}
    shown = {"job": job} if job and not result else {}  # once it is done, the placing is shown
    response = show(request, found, "import", error=error, result=result, **context, **shown)
    response.status_code = 400 if error else 200
    return response


def template(request: HttpRequest, suffix: str) -> HttpResponse:
    return download_table(*template_rows(), "questions", suffix)


def export(request: HttpRequest, book: str, as_file: bool = False) -> HttpResponse:
    found = access.teachable_book(request, book)
    rows = questions.list_written(found)
    text, skipped = exports.export_questions(found, rows)
    if as_file:
        return download(text, f"{book}.gift.txt", "text/plain; charset=utf-8")
    count = len(rows) - len(skipped)
    return show(request, found, "export", count=count, skipped=list(map(asdict, skipped)))


urls = [
    path(f"{QUESTIONS}/import/", import_bank, name="import-questions"),
    path(f"{QUESTIONS}/export/", export, name="export-questions"),
    path(f"{QUESTIONS}/export.gift.txt", export, {"as_file": True}, name="gift"),
    path("questions/template.<slug:suffix>", template, name="question-template"),
]
