"""An instructor's books, and the pictures in them."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.forms import refusal_as_message
from learners.api import library
from recommender.api import drafts, jobs, pipeline, publishing
from textbook.api import books, editions, generated, media, questions


def shelf(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    context = {
        "books": library.list_teachable_books(user),
        "drafts": drafts.list_drafts(user),
        "kept_for": drafts.KEPT_FOR,
    }
    return render(request, "books/shelf.html", context)


def overview(request: HttpRequest, book: str) -> HttpResponse:
    found = access.teachable_book(request, book)
    body = books.list_sections(found).filter(chapter__matter="body")
    graded = found.questions.filter(retired=False).exclude(wording__kind="open")
    context = {
        "book": found,
        "job": jobs.find_latest_job(found, pipeline.refresh_book),
        "sections": body.count(),
        "practicable": body.filter(pk__in=graded.values("section")).count(),
        "questions": questions.list_written(found).count(),
        "generated": generated.list_generated(found).filter(retired=False).count(),
        "changes": editions.load_changes(found),
        "is_read": found.courses.exists(),
        "may_change": library.may_change_book(access.signed_in(request), found),
    }
    return render(request, "books/book.html", context)


@require_POST
def delete(request: HttpRequest, book: str) -> HttpResponse:
    found = access.changeable_book(request, book)
    with refusal_as_message(request):
        publishing.delete_book(found)
        messages.success(request, f"“{found}” is deleted.")
        return redirect("shelf")
    return redirect("book", book)


def picture(request: HttpRequest, book: str, name: str) -> HttpResponseBase:
    found = access.readable_book(request, book)
    file = media.locate_media(found, name)
    if media.is_replaced(found, name) or not file.is_file():
        raise Http404
    response = FileResponse(file.open("rb"))
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


urls = [
    path("books/", shelf, name="shelf"),
    path("books/<slug:book>/", overview, name="book"),
    path("books/<slug:book>/delete/", delete, name="delete-book"),
    path("books/<slug:book>/media/<str:name>", picture, name="media"),
]
