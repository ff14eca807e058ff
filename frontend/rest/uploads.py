"""Uploading a book, editing its outline, publishing it, and deleting it."""

from dataclasses import asdict
from typing import Any, get_args

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.imports import SkippedLine
from frontend.rest.input import read
from frontend.rest.jobs import Job
from frontend.rest.paging import lists, paged
from frontend.templatetags.uploads import opening_words
from recommender.api import drafts, publishing
from recommender.models import drafts as models
from textbook.api import editions
from textbook.formats.outline import edits


class BookUpload(serializers.Serializer):
    file = serializers.FileField()
    book = serializers.SlugField(required=False, help_text="The book that it is an edition of.")


class OutlineEdit(serializers.Serializer):
    action = serializers.CharField(help_text=", ".join(get_args(edits.Action)))
    chapter = serializers.CharField(default="", allow_blank=True, help_text="Its `name`.")
    section = serializers.CharField(default="", allow_blank=True, help_text="Its `name`.")
    to = serializers.CharField(default="", allow_blank=True, help_text="Title, language or matter.")
    at = serializers.CharField(
        default="", allow_blank=True, help_text="A section's name, or a passage's opening words."
    )

    def validate_action(self, action: str) -> str:
        return serializers.ChoiceField(get_args(edits.Action)).run_validation(action)


class Draft(serializers.Serializer):
    id = serializers.IntegerField()
    file = serializers.CharField(source="__str__")
    book = serializers.SlugField(source="book.slug", allow_null=True, default=None)
    choices = serializers.DictField(child=serializers.CharField(), help_text="A bundle's books.")
    is_read = serializers.BooleanField()
    edits = OutlineEdit(many=True)
    job = serializers.SerializerMethodField(help_text="The id of its latest job.")

    def get_job(self, draft: models.Draft) -> int | None:
        job = drafts.find_job(draft.owner, draft.pk)
        return job.pk if job else None


class DraftChoice(serializers.Serializer):
    collection = serializers.CharField(required=False, help_text="One of its `choices`.")
    separate = serializers.BooleanField(default=False, help_text="No edition of another book.")


class DraftSection(serializers.Serializer):
    name = serializers.CharField()
    words = serializers.IntegerField()
    opening = serializers.CharField()


class DraftChapter(serializers.Serializer):
    name = serializers.CharField()
    matter = serializers.CharField()
    sections = DraftSection(many=True)


class DraftOutline(serializers.Serializer):
    title = serializers.CharField()
    language = serializers.CharField()
    chapters = DraftChapter(many=True)
    questions = serializers.IntegerField()
    skipped = SkippedLine(many=True)
    changes = serializers.JSONField(allow_null=True, help_text="What it would change in its book.")


@lists(Draft)
@extend_schema(
    methods=["POST"], request={"multipart/form-data": BookUpload}, responses={202: Draft}
)
@api_view(["GET", "POST"])
def uploads(request: Request) -> Response:
    owner = access.as_approved_instructor(request)
    if request.method == "GET":
        return paged(request, drafts.list_drafts(owner), Draft)
    new = read(BookUpload, request)
    book = access.changeable_book(request, new["book"]) if "book" in new else None
    return Response(Draft(drafts.start_draft(owner, new["file"], book)).data, 202)


@extend_schema(methods=["GET", "PATCH"], request=DraftChoice, responses=Draft)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PATCH", "DELETE"])
def upload(request: Request, draft: int) -> Response:
    """An upload that is refused or published is gone; its job tells which."""
    found = _own_draft(request, draft)
    if request.method == "DELETE":
        drafts.discard_draft(found)
        return Response(status=204)
    if request.method == "PATCH":
        choice = read(DraftChoice, request)
        if "collection" in choice:
            drafts.choose_collection(found, choice["collection"])
        if choice["separate"]:
            drafts.separate_draft(found)
    return Response(Draft(found).data)


@extend_schema(request=OutlineEdit, responses=DraftOutline)
@api_view(["GET", "POST"])
def outline(request: Request, draft: int) -> Response:
    """Posting makes one more edit."""
    found = _own_draft(request, draft)
    if request.method == "POST":
        drafts.add_edit(found, edits.Edit(**read(OutlineEdit, request)))
    return Response(DraftOutline(_describe(found)).data)


def _describe(draft: models.Draft) -> dict[str, Any]:
    edition = drafts.load_draft(draft)
    chapters = [
        {
            "name": name,
            "matter": chapter.matter,
            "sections": [
                {"name": label, "words": section.words, "opening": opening_words(section)[:200]}
                for label, section in edits.name_parts(chapter.sections).items()
            ],
        }
        for name, chapter in edits.name_parts(edition.chapters).items()
    ]
    return {
        "title": edition.title,
        "language": edition.language,
        "chapters": chapters,
        "questions": len(edition.questions),
        "skipped": edition.skipped,
        "changes": draft.book and asdict(editions.compare_edition(edition, draft.book)),
    }


@extend_schema(responses=Draft)
@api_view(["DELETE"])
def undo(request: Request, draft: int, index: int) -> Response:
    """Undoes the edit at this place in `edits`, from 0, and any that built on it."""
    found = _own_draft(request, draft)
    drafts.undo_edit(found, index)
    return Response(Draft(found).data)


@extend_schema(request=None, responses={202: Job})
@api_view(["POST"])
def publish(request: Request, draft: int) -> Response:
    """The job's result names the book."""
    return Response(Job(drafts.queue_draft(_own_draft(request, draft))).data, 202)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def delete_book(request: Request, book: str) -> Response:
    """Only a book that no course reads."""
    publishing.delete_book(access.changeable_book(request, book))
    return Response(status=204)


def _own_draft(request: Request, draft: int) -> models.Draft:
    return get_object_or_404(access.as_approved_instructor(request).drafts, pk=draft)


urls = [
    path("uploads/", uploads, name="api-uploads"),
    path("uploads/<int:draft>/", upload, name="api-upload"),
    path("uploads/<int:draft>/outline/", outline, name="api-upload-outline"),
    path("uploads/<int:draft>/edits/<int:index>/", undo, name="api-upload-undo"),
    path("uploads/<int:draft>/publish/", publish, name="api-publish"),
    path("books/<slug:book>/", delete_book, name="api-delete-book"),
]
