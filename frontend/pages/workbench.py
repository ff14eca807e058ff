"""Where an instructor reviews and corrects a book's concepts."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from frontend import access
from frontend.forms import refusal_as_message
from learners.api import library
from recommender.api import correcting, jobs
from textbook.api import books, corrections, workbench
from textbook.concepts.data import Correction
from textbook.concepts.expert import read_expert_list
from textbook.concepts.methods import METHODS
from textbook.errors import Refusal
from textbook.formats.limits import MB, TEXT_FILE_BYTES
from textbook.models import Book


class CorrectionForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in corrections.ACTIONS])
    concept = forms.CharField(required=False)
    into = forms.CharField(required=False)
    phrase = forms.CharField(required=False)
    section = forms.CharField(required=False, max_length=18)
    question = forms.CharField(required=False, max_length=18)


def overview(request: HttpRequest, book: str) -> HttpResponse:
    found = access.teachable_book(request, book)
    reviews, suggestions = workbench.list_section_reviews(found), workbench.load_suggestions(found)
    waiting = [review.section for review in reviews if not review.reviewed]
    suggested = [section for section in waiting if str(section.pk) == suggestions.next_section]
    return _render(
        request,
        found,
        "overview",
        reviews=reviews,
        reviewed=len(reviews) - len(waiting),
        next_section=next(iter(suggested + waiting), None),
        suggestions=suggestions,
        total=sum(review.concepts for review in reviews),
        untested=len(workbench.list_untested_concepts(found)),
        history=found.corrections.reverse(),
        methods=METHODS.values(),
    )


def concepts(request: HttpRequest, book: str) -> HttpResponse:
    found, words = access.teachable_book(request, book), request.GET.get("q", "").strip().casefold()
    untested = "untested" in request.GET
    rows = workbench.list_untested_concepts(found) if untested else workbench.list_concepts(found)
    rows = [c for c in rows if any(words in name.casefold() for name in (c.name, *c.variants))]
    page = Paginator(rows, 100).get_page(request.GET.get("page"))
    return _render(request, found, "concepts", page=page, untested=untested)


def section(request: HttpRequest, book: str, section: int) -> HttpResponse:
    found = access.teachable_book(request, book)
    here = get_object_or_404(books.list_sections(found), pk=section, chapter__matter="body")
    reviews = workbench.list_section_reviews(found)
    return _render(
        request,
        found,
        "section",
        section=here,
        tagged=workbench.load_tagged_section(here),
        is_reviewed=any(review.reviewed for review in reviews if review.section == here),
        names=workbench.list_concepts(found).values_list("name", flat=True),
    )


def concept(request: HttpRequest, book: str) -> HttpResponse:
    """Keys hold any character, so the key is a parameter and not a part of the path."""
    found = access.teachable_book(request, book)
    vocabulary = workbench.list_concepts(found)
    here = vocabulary.filter(key=request.GET.get("key", "").replace("\0", "")).first()
    if here is None:
        return redirect("workbench", book)
    return _render(
        request,
        found,
        "concept",
        concept=here,
        prerequisites=vocabulary.filter(key__in=here.prerequisites),
        sections=workbench.list_sections_using(here),
        questions=workbench.list_questions_on(here),
        names=vocabulary.exclude(pk=here.pk).values_list("name", flat=True),
    )


def _render(request: HttpRequest, book: Book, page_name: str, **context: Any) -> HttpResponse:
    context |= {
        "book": book,
        "job": jobs.find_latest_job(book),
        "pending": corrections.list_pending(book),
        "may_change": library.may_change_book(access.signed_in(request), book),
    }
    return render(request, f"workbench/{page_name}.html", context)


@require_POST
def correct(request: HttpRequest, book: str) -> HttpResponse:
    found, form = access.changeable_book(request, book), CorrectionForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refusal("Reload the page, and try again.")
        correcting.correct_concepts(found, Correction(**form.cleaned_data))
        if form.cleaned_data["action"] == "review":
            return redirect("workbench", book)
    return _go_back(request, book)


@require_POST
def undo(request: HttpRequest, book: str, correction: int) -> HttpResponse:
    found = get_object_or_404(access.changeable_book(request, book).corrections, pk=correction)
    correcting.undo_correction(found)
    messages.success(request, f"Undone: {found}.")
    return _go_back(request, book)


@require_POST
def choose_method(request: HttpRequest, book: str) -> HttpResponse:
    found, file = access.changeable_book(request, book), request.FILES.get("expert")
    with refusal_as_message(request):
        if file and (file.size or 0) > TEXT_FILE_BYTES:
            raise Refusal(f"A list of concepts may be up to {TEXT_FILE_BYTES // MB} MB.")
        expert = read_expert_list(file.read()) if file else ()
        correcting.choose_method(found, request.POST.get("method", found.method), expert)
    return redirect("workbench", book)


def _go_back(request: HttpRequest, book: str) -> HttpResponse:
    origin = request.headers.get("Referer", "")
    is_ours = origin.startswith("http") and url_has_allowed_host_and_scheme(
        origin, request.get_host()
    )
    return redirect(origin) if is_ours else redirect("workbench", book)


CONCEPTS = "books/<slug:book>/concepts"
urls = [
    path(f"{CONCEPTS}/", overview, name="workbench"),
    path(f"{CONCEPTS}/all/", concepts, name="workbench-concepts"),
    path(f"{CONCEPTS}/one/", concept, name="workbench-concept"),
    path(f"{CONCEPTS}/sections/<int:section>/", section, name="workbench-section"),
    path(f"{CONCEPTS}/corrections/", correct, name="correct"),
    path(f"{CONCEPTS}/corrections/<int:correction>/undo/", undo, name="undo"),
    path(f"{CONCEPTS}/method/", choose_method, name="choose-method"),
]
