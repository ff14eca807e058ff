"""What the pages about a book's questions share."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import access
from frontend.parameters import read_ids
from learners.api import library
from recommender.api import jobs, pipeline
from textbook.api import books, placing
from textbook.errors import Refusal
from textbook.models import Book, Question, Section

QUESTIONS = "books/<slug:book>/questions"


def show(request: HttpRequest, book: Book, name: str, **context: Any) -> HttpResponse:
    shared = {
        "book": book,
        "job": jobs.find_latest_job(book, pipeline.refresh_book),
        "may_change": library.may_change_book(access.signed_in(request), book),
        "unconfirmed": placing.list_unconfirmed(book).count(),
    }
    return render(request, f"questions/{name}.html", shared | context)


def turn_to(request: HttpRequest, rows: QuerySet[Question], size: int = 50) -> "Page[Question]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def read_section(request: HttpRequest, book: Book) -> Section | None:
    if not (chosen := request.POST.get("section")):
        return None
    if section := books.list_sections(book).filter(pk__in=read_ids([chosen])).first():
        return section
    raise Refusal("That section is no longer in the book. Choose another.")
