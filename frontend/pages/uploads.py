"""An uploaded book: its reading, the preview of its outline, and publishing it."""

from dataclasses import asdict

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from frontend import access
from recommender.api import drafts
from recommender.models.drafts import Draft
from textbook.api import editions
from textbook.errors import Refusal
from textbook.formats.outline.edits import Edit, name_parts


@require_POST
def upload(request: HttpRequest, book: str = "") -> HttpResponse:
    owner = access.as_approved_instructor(request)
    earlier = access.changeable_book(request, book) if book else None
    try:
        if not (files := request.FILES.getlist("file")):
            raise Refusal("Choose a file.")
        return redirect("draft", drafts.start_draft(owner, files[0], earlier).pk)
    except Refusal as refusal:
        return render(request, "uploads/refused.html", {"error": refusal}, status=400)


def preview(request: HttpRequest, draft: int) -> HttpResponse:
    owner = access.as_approved_instructor(request)
    job, found = drafts.find_job(owner, draft), owner.drafts.filter(pk=draft).first()
    if job is None:
        raise Http404
    if job.result:
        return redirect("book", job.result["book"])
    if found is None and not job.is_pending:
        error = job.error or "This upload has been discarded."
        return render(request, "uploads/refused.html", {"error": error})
    context = {"draft": found, "job": job}
    if found is None or job.is_pending or not found.is_read:
        return render(request, "uploads/reading.html", context)
    edition = drafts.load_draft(found)
    outline = [
        (name, chapter, name_parts(chapter.sections).items())
        for name, chapter in name_parts(edition.chapters).items()
    ]
    details = {
        "edition": edition,
        "outline": outline,
        "chapters": sum(chapter.matter == "body" for chapter in edition.chapters),
        "words": sum(section.words for section in edition.body),
        "skipped": [asdict(item) for item in edition.skipped],
        "edits": drafts.list_edits(found),
        "lapsed": drafts.list_lapsed_edits(found),
        "changes": found.book and editions.compare_edition(edition, found.book),
    }
    return render(request, "uploads/preview.html", context | details)


def part(request: HttpRequest, draft: int) -> HttpResponse:
    """One chapter or section, with all that can be done to it."""
    found = _own_draft(request, draft)
    names = {name: request.GET.get(name, "") for name in ("chapter", "section")}
    chapters = name_parts(drafts.load_draft(found).chapters) if found.is_read else {}
    chapter = chapters.get(names["chapter"])
    sections = name_parts(chapter.sections) if chapter else {}
    if chapter is None or (names["section"] and names["section"] not in sections):
        return redirect("draft", draft)
    siblings = list(sections if names["section"] else chapters)
    place = siblings.index(names["section"] or names["chapter"])
    context = {
        "draft": found,
        "names": names,
        "part": sections.get(names["section"], chapter),
        "sections": sections,
        "before": siblings[place - 1] if place else "",
        "place": list(chapters).index(names["chapter"]),
    }
    return render(request, "uploads/part.html", context)


@require_POST
def change(request: HttpRequest, draft: int) -> HttpResponse:
    found, form = _own_draft(request, draft), request.POST.dict()
    try:
        match form.get("action"):
            case "discard":
                drafts.discard_draft(found)
                return redirect("shelf")
            case "choose":
                drafts.choose_collection(found, request.POST.get("collection", ""))
            case "publish":
                drafts.queue_draft(found)
            case "separate":
                drafts.separate_draft(found)
            case "undo":
                drafts.undo_edit(found, msgspec.convert(form.get("index"), int, strict=False))
            case _:
                fields = {name: form[name] for name in Edit.__struct_fields__ if name in form}
                drafts.add_edit(found, msgspec.convert(fields, Edit))
                if (place := request.POST.get("place", "")).isdecimal():
                    return redirect(f"{reverse('draft', args=[draft])}#chapter-{place}")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    except msgspec.ValidationError:
        messages.error(request, "Reload the page, and try again.")
    return redirect("draft", draft)


def _own_draft(request: HttpRequest, draft: int) -> Draft:
    return get_object_or_404(access.as_approved_instructor(request).drafts, pk=draft)


urls = [
    path("uploads/", upload, name="upload"),
    path("books/<slug:book>/editions/", upload, name="upload"),
    path("uploads/<int:draft>/", preview, name="draft"),
    path("uploads/<int:draft>/part/", part, name="draft-part"),
    path("uploads/<int:draft>/changes/", change, name="change-draft"),
]
