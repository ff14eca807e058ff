"""Writing, editing and retiring one question."""

from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.pages.questions.frame import QUESTIONS, read_section, show
from frontend.parameters import read_number
from frontend.templatetags.uploads import KIND_WORDS
from learners.api.reports import list_open_reports
from recommender.api import authoring
from textbook.api import books
from textbook.errors import Refusal
from textbook.formats.banks.written import Entry, Line, write_entry
from textbook.models import Book, Question

# Kinds whose options are alike share their rows, so that changing the kind keeps them.
GROUPS = {
    "option": (("choice", "multiple", "matching", "ordering"), (Line(),) * 4),
    "truth": (("truefalse",), (Line("True", right=True), Line("False"))),
    "answer": (("short", "numeric"), (Line(),)),
}


def edit(request: HttpRequest, book: str, question: int | None = None) -> HttpResponse:
    found = access.changeable_book(request, book)
    row = get_object_or_404(found.questions, pk=question) if question is not None else None
    entry = write_entry(row.as_data()) if row else Entry("choice", "")
    chosen, error = str(row and row.section_id), None
    wording = row.wording_id if row else None
    if request.method == "POST":
        wording = read_number(request.POST.get("wording")) or 0
        chosen = request.POST.get("section", "")
        try:
            entry = _read_entry(request.POST)
            authoring.save_question(
                access.signed_in(request), found, entry, read_section(request, found), row, wording
            )
        except Refusal as refusal:
            error = refusal
        else:
            regraded = (
                " Its answers are being graded again." if row and row.answers.exists() else ""
            )
            messages.success(request, f"The question is saved.{regraded}")
            return _leave(request, found, row)
    reports = list_open_reports(access.signed_in(request))
    return show(
        request,
        found,
        "edit",
        question=row,
        wording=wording,
        entry=entry,
        error=error,
        chosen=chosen,
        kinds=KIND_WORDS,
        sections=books.list_sections(found),
        reports=reports.filter(question=row) if row else (),
        blank_line=Line(),
        lines={
            group: (entry.kind in kinds and entry.lines) or empty
            for group, (kinds, empty) in GROUPS.items()
        },
    )


def _read_entry(form: QueryDict) -> Entry:
    def field(name: str) -> str:
        return form.get(name, "").replace("\r\n", "\n")

    def line(row: str) -> dict[str, Any]:
        values = {name: field(f"{row}-{name}") for name in Line.__dataclass_fields__}
        return {name: value for name, value in values.items() if value} | {"right": row in right}

    group = next((name for name, (kinds, _) in GROUPS.items() if field("kind") in kinds), "")
    right = form.getlist(f"{group}-right")
    entry = {name: field(name) for name in ("kind", "html", "explanation")}
    try:
        lines = [line(row) for row in form.getlist(group)]
        return msgspec.convert({**entry, "lines": lines}, Entry, strict=False)
    except msgspec.ValidationError:
        raise Refusal("Choose a kind, and give each credit and blank as a number.") from None


def _leave(request: HttpRequest, book: Book, row: Question | None) -> HttpResponse:
    if "another" in request.POST:
        return redirect("new-question", book.slug)
    is_generated = row and row.origin == Question.Origin.GENERATED
    return redirect("generated-questions" if is_generated else "book-questions", book.slug)


@require_POST
def retire(request: HttpRequest, book: str, question: int) -> HttpResponse:
    found, retired = access.changeable_book(request, book), "restore" not in request.POST
    row = get_object_or_404(found.questions, pk=question)
    authoring.retire_question(access.signed_in(request), row, retired)
    messages.success(request, f"The question is {'retired' if retired else 'back in use'}.")
    return _leave(request, found, row)


@require_POST
def add_picture(request: HttpRequest, book: str) -> HttpResponse:
    found = access.changeable_book(request, book)
    try:
        if not (files := request.FILES.getlist("file")):
            raise Refusal("Choose a picture.")
        return JsonResponse({"name": authoring.store_picture(found, files[0])})
    except Refusal as refusal:
        return JsonResponse({"detail": str(refusal)}, status=400)


urls = [
    path(f"{QUESTIONS}/new/", edit, name="new-question"),
    path(f"{QUESTIONS}/pictures/", add_picture, name="add-picture"),
    path(f"{QUESTIONS}/<int:question>/", edit, name="edit-question"),
    path(f"{QUESTIONS}/<int:question>/retire/", retire, name="retire-question"),
]
