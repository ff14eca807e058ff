"""A book's questions, with search and filters."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from frontend import access
from frontend.pages.questions.frame import QUESTIONS, show, turn_to
from frontend.parameters import read_ids
from frontend.templatetags.uploads import KIND_WORDS
from textbook.api import questions
from textbook.models import Question


def book_questions(request: HttpRequest, book: str) -> HttpResponse:
    found = access.teachable_book(request, book)
    asked = {name: request.GET.get(name, "").replace("\0", "") for name in ("q", "kind", "origin")}
    chapter = next(iter(read_ids(request.GET.getlist("chapter"))), None)
    retired = asked["origin"] == "retired"
    origin = "" if retired else asked["origin"]
    rows = questions.search_written(found, asked["q"], asked["kind"], origin, chapter, retired)
    return show(
        request,
        found,
        "list",
        page=turn_to(request, rows),
        asked=asked | {"chapter": chapter},
        is_filtered=chapter or any(asked.values()),
        kinds=KIND_WORDS,
        origins=[
            *(o for o in Question.Origin.choices if o[0] != "generated"),
            ("retired", "Retired"),
        ],
        chapters=found.chapters.filter(retired=False),
    )


urls = [path(f"{QUESTIONS}/", book_questions, name="book-questions")]
