"""An instructor's books, and the pictures in them."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from learners.api import library
from recommender.api import jobs, teaching
from textbook.api import books, media
from textbook.concepts.methods import METHODS
from textbook.errors import Refusal


def shelf(request: HttpRequest) -> HttpResponse:
    found = library.list_teachable_books(access.signed_in(request))
    return render(request, "books/shelf.html", {"books": found})


def overview(request: HttpRequest, book: str) -> HttpResponse:
    found = access.teachable_book(request, book)
    context = {
        "book": found,
        "job": jobs.find_latest_job(found),
        "sections": books.list_sections(found).filter(chapter__matter="body"),
        "questions": books.list_questions(found),
        "methods": METHODS.values(),
        "may_change": library.may_change_book(access.signed_in(request), found),
    }
    return render(request, "books/book.html", context)


@require_POST
def choose_method(request: HttpRequest, book: str) -> HttpResponse:
    try:
        teaching.choose_method(
            access.changeable_book(request, book), request.POST.get("method", "")
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("book", book)


def picture(request: HttpRequest, book: str, name: str) -> HttpResponseBase:
    file = media.locate_media(access.readable_book(request, book), name)
    if not file.is_file():
        raise Http404
    response = FileResponse(file.open("rb"))
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


urls = [
    path("books/", shelf, name="shelf"),
    path("books/<slug:book>/", overview, name="book"),
    path("books/<slug:book>/method/", choose_method, name="choose-method"),
    path("books/<slug:book>/media/<str:name>", picture, name="media"),
]
