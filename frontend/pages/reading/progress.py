"""The contents, with how far the student has got."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from frontend import access
from frontend.pages.reading.requests import show
from frontend.parameters import read_number
from frontend.templatetags.rows import ContentsRow
from learners.api import courses, mastery, visits
from learners.api.contents import load_contents


def contents(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    taught = load_contents(enrolment.course)
    sections = taught.sections
    levels = mastery.load_section_levels(enrolment, sections)
    progress = visits.load_progress(enrolment, taught)
    books = []
    for book in dict.fromkeys(section.book for section in sections):
        own = [section for section in sections if section.book_id == book.pk]
        rows = [ContentsRow(s, levels[s.pk], progress[s.pk]) for s in own]
        books.append((book, rows, visits.sum_up(own, progress)))
    return show(request, enrolment, "contents", books=books)


@require_POST
def visit(request: HttpRequest, course: str, section: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    here = get_object_or_404(courses.list_sections(enrolment.course), pk=section)
    passage = read_number(request.POST.get("passage"))
    visits.record_visit(enrolment, here, passage, finished="finished" in request.POST)
    return HttpResponse(status=204)
