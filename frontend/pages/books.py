"""An instructor's books, and the pictures in them."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path

from frontend import access
from learners.api import library
from recommender.api import jobs
from textbook.api import books, media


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
        "may_change": library.may_change_book(access.signed_in(request), found),
    }
    return render(request, "books/book.html", context)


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
    path("books/<slug:book>/media/<str:name>", picture, name="media"),
]
