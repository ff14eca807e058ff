"""Opening a recommendation, and saying whether it helped."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from frontend import access
from frontend.addresses import card_address
from frontend.pages.reading.marks import MarkedText
from frontend.pages.reading.requests import is_script, show, tell
from learners.api import courses
from recommender.api import practice, recommendations
from recommender.models import Recommendation
from textbook.api import books
from textbook.models import Passage

AROUND = 2  # passages on each side of the recommended one


def reread(request: HttpRequest, course: str, recommendation: int) -> HttpResponse:
    """Gives the page's script the passage to set beside the question, and a browser its section."""
    enrolment = access.as_member(request, course)
    card = get_object_or_404(recommendations.list_recommendations(enrolment), pk=recommendation)
    recommendations.open_recommendation(card)
    if not is_script(request):
        return redirect(card_address(enrolment.course, card))
    get_object_or_404(courses.list_sections(enrolment.course), pk=card.section_id)
    text = MarkedText(_excerpt(card))
    text.mark_key_sentences(card)
    missed = (
        courses.list_questions(enrolment.course).filter(pk=card.answer.question_id or 0).first()
    )
    return show(
        request,
        enrolment,
        "sheet",
        book=card.section.book,
        card=card,
        text=text.render(card.section.book, anchored=False),
        has_follow_up=missed and practice.find_follow_up(enrolment, missed),
    )


def _excerpt(card: Recommendation) -> list[Passage]:
    passages = books.load_passages(card.section)
    place = next((n for n, passage in enumerate(passages) if passage.pk == card.passage_id), 0)
    excerpt = passages[max(0, place - AROUND) : place + AROUND + 1]
    return excerpt[:-1] if len(excerpt) > 1 and excerpt[-1].kind == "heading" else excerpt


@require_POST
def rate(request: HttpRequest, course: str, recommendation: int) -> HttpResponse:
    enrolment = access.as_member(request, course)
    card = get_object_or_404(recommendations.list_recommendations(enrolment), pk=recommendation)
    back, word = card_address(enrolment.course, card), request.POST.get("helpful")
    if word not in ("yes", "no"):
        return tell(request, "Choose yes or no.", back, refused=True)
    recommendations.rate_recommendation(card, word == "yes")
    return tell(request, "Thank you.", back)
