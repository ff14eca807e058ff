"""Where an instructor checks the ranker's placements, and the generated questions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import path

from frontend import access
from frontend.forms import refusal_as_message
from frontend.pages.questions.frame import QUESTIONS, read_section, show, turn_to
from frontend.parameters import read_ids
from recommender.api import authoring
from textbook.api import books, placing, questions
from textbook.errors import Refusal
from textbook.models import Book

STATES = {"waiting": "To review", "approved": "Approved", "rejected": "Rejected"}


def placements(request: HttpRequest, book: str) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _place(request, access.changeable_book(request, book))
        return redirect(request.get_full_path())
    found = access.teachable_book(request, book)
    page = turn_to(request, placing.list_unconfirmed(found), 1)
    question = next(iter(page), None)
    passage = question and placing.find_best_passage(found, question)
    sections = books.list_sections(found)
    return show(
        request, found, "placing", page=page, question=question, passage=passage, sections=sections
    )


def _place(request: HttpRequest, book: Book) -> None:
    if "all" in request.POST:
        count = placing.confirm_placements(book)
        messages.success(request, f"Confirmed {count:,} question{pluralize(count)}.")
        return
    ids = read_ids(request.POST.getlist("question"))
    question = questions.list_written(book).filter(pk__in=ids).first()
    if not question or not (section := read_section(request, book)):
        raise Refusal("Reload the page, and try again.")
    authoring.place_question(question, section)


def generated(request: HttpRequest, book: str) -> HttpResponse:
    if request.method == "POST":
        found, approve = access.changeable_book(request, book), "approve" in request.POST
        ids = read_ids(request.POST.getlist("ids"))
        count = authoring.review_questions(access.signed_in(request), found, ids, approve)
        done = f"{'Approved' if approve else 'Rejected'} {count} question{pluralize(count)}."
        messages.info(request, done if count else "Tick the questions first.")
        return redirect(request.get_full_path())
    found, state = access.teachable_book(request, book), request.GET.get("state", "")
    state = state if state in STATES else "waiting"
    page = turn_to(request, authoring.list_for_review(found, state, access.signed_in(request)))
    return show(request, found, "generated", page=page, state=state, states=STATES)


urls = [
    path(f"{QUESTIONS}/placing/", placements, name="place-questions"),
    path(f"{QUESTIONS}/generated/", generated, name="generated-questions"),
]
