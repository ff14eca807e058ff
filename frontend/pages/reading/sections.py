"""One section of the book, and the cards of the concepts in it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from frontend import access
from frontend.pages.reading.marks import MarkedText
from frontend.pages.reading.requests import is_script, show
from frontend.parameters import read_number
from learners.api import contents, highlights, standing, visits
from learners.models import Enrolment
from recommender.api import asking, practice, recommendations
from textbook.api import books, guides


def section(request: HttpRequest, course: str, book: str, key: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    sections = contents.load_contents(enrolment.course).sections
    here = next((s for s in sections if s.key == key and s.book.slug == book), None)
    if here is None:
        return _explain_absence(request, enrolment, book, key)
    neighbours, place = [None, *sections, None], sections.index(here) + 1
    passages = books.load_passages(here)
    guide = guides.load_guide(here, passages)
    notes = highlights.place_highlights(highlights.list_section_highlights(enrolment, here))
    card = None
    if pk := read_number(request.GET.get("reread")):
        card = recommendations.list_recommendations(enrolment).filter(pk=pk, section=here).first()

    text = MarkedText(passages)
    text.link_concepts(guide, reverse("concept-card", args=[course, book]))
    text.mark_highlights(notes)
    if card:
        text.mark_key_sentences(card)
    own = [other for other in sections if other.book_id == here.book_id]
    return show(
        request,
        enrolment,
        "section",
        book=here.book,
        section=here,
        sections=own,
        readable={other.key for other in own},
        previous=neighbours[place - 1],
        next=neighbours[place + 1],
        text=text.render(here.book),
        summary=guide.summary,
        gaps=standing.find_gaps_before(enrolment, here, guide, own),
        visit=visits.find_visit(enrolment, here),
        notes=notes,
        questions=asking.ask(enrolment, practice.list_section_questions(enrolment, here)),
        card=card,
    )


def _explain_absence(
    request: HttpRequest, enrolment: Enrolment, book: str, key: str
) -> HttpResponse:
    if "\0" in key:
        raise Http404
    sections = get_object_or_404(enrolment.course.books, slug=book).sections.filter(key=key)
    absent = sections.order_by("retired").first()
    if absent is None:
        raise Http404
    return show(request, enrolment, "absent", 404, section=absent)


def concept(request: HttpRequest, course: str, book: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    source = get_object_or_404(enrolment.course.books, slug=book)
    found = standing.find_standing(enrolment, source, request.GET.get("key", ""))
    if found is None:
        raise Http404
    template = "concept_card" if is_script(request) else "concept"
    return show(request, enrolment, template, book=source, standing=found)
