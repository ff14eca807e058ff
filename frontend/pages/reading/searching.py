from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from frontend import access
from frontend.pages.reading.requests import show
from learners.api.contents import load_contents
from textbook.api.search import Hit, search_passages, search_titles
from textbook.errors import Refusal

HITS_PER_PAGE = 20
MOST_TITLES = 5


def search(request: HttpRequest, course: str) -> HttpResponse:
    enrolment = access.as_member(request, course)
    query = request.GET.get("q", "").strip()
    sections = load_contents(enrolment.course).sections
    try:
        found = search_passages(sections, query)
    except Refusal as refusal:
        return show(request, enrolment, "search", 422, query=query, refusal=refusal)
    paginator: Paginator[Hit] = Paginator(found, HITS_PER_PAGE)  # type: ignore[arg-type]
    page = paginator.get_page(request.GET.get("page"))
    return show(
        request,
        enrolment,
        "search",
        query=query,
        page=page,
        titles=search_titles(sections, query)[:MOST_TITLES] if page.number == 1 else [],
        hits=list(page),
        several_books=len({section.book_id for section in sections}) > 1,
    )
