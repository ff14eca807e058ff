"""A student's own highlights and notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from frontend import access
from frontend.addresses import section_address
from frontend.downloads import download, download_table
from frontend.pages.reading.requests import show, tell
from frontend.parameters import read_number
from learners.api import clock, courses, highlights
from textbook.errors import Refusal

NOTES_PER_PAGE = 50
LOST = "No longer in the book"


def notes(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    paginator = Paginator(highlights.list_highlights(enrolment), NOTES_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    return show(request, enrolment, "notes", page=page, notes=highlights.place_highlights(page))


@require_POST
def add(request: HttpRequest, course: str, section: int) -> HttpResponse:
    """A selection sends a passage, a quote and a start for each passage that it touches."""
    enrolment = access.as_member(request, course)
    here = get_object_or_404(courses.list_sections(enrolment.course), pk=section)
    parts = list(zip(*map(request.POST.getlist, ("passage", "quote", "start")), strict=False))
    back, note = section_address(enrolment.course, here), request.POST.get("note", "")
    try:
        with transaction.atomic():
            for passage, quote, start in parts or [("", "", "")]:
                place = read_number(passage), quote, read_number(start) or 0
                highlights.add_highlight(enrolment, here, *place, note)
                note = ""
    except Refusal as refusal:
        return tell(request, str(refusal), back, refused=True)
    return tell(request, "Saved to your notes.", back)


@require_POST
def change(request: HttpRequest, course: str, highlight: int) -> HttpResponse:
    row = get_object_or_404(access.as_member(request, course).highlights, pk=highlight)
    back = reverse("notes", args=[course])
    if "remove" in request.POST:
        highlights.remove_highlight(row)
        return tell(request, "Removed from your notes.", back)
    try:
        highlights.write_note(row, request.POST.get("note", ""))
    except Refusal as refusal:
        return tell(request, str(refusal), back, refused=True)
    return tell(request, "Saved to your notes.", back)


def export(request: HttpRequest, course: str, suffix: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    placed, name = (
        highlights.place_highlights(highlights.list_highlights(enrolment)),
        f"{course}-notes",
    )
    if suffix == "md":
        text = "\n\n".join(_write_markdown(placed))
        return download(f"{text}\n", f"{name}.md", "text/markdown; charset=utf-8")
    rows = (
        (
            one.section.book.title,
            str(one.section),
            one.highlight.quote,
            one.highlight.note,
            clock.to_wall_time(enrolment.course, one.highlight.at).date().isoformat(),
            LOST * one.is_lost,
        )
        for one in placed
    )
    return download_table(
        ["Book", "Section", "Highlight", "Note", "Date", "Remark"], rows, name, suffix
    )


def _write_markdown(placed: Sequence[highlights.Placed]) -> Iterator[str]:
    for book, in_book in groupby(placed, lambda one: one.section.book):
        yield f"# {_escape(book.title)}"
        for section, in_section in groupby(in_book, lambda one: one.section):
            yield f"## {_escape(str(section))}"
            for one in in_section:
                if one.highlight.quote:
                    yield f"> {_escape(one.highlight.quote)}"
                if one.is_lost:
                    yield f"*{LOST}.*"
                if one.highlight.note:
                    yield _escape(one.highlight.note)


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<&~]|^[#>=]", r"\\\g<0>", text, flags=re.MULTILINE)
