"""A book's questions with their keys, for its instructors."""

from typing import Any, get_args

import msgspec
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.imports import SkippedLine
from frontend.rest.input import read
from frontend.rest.jobs import Job
from frontend.rest.paging import lists, paged
from learners.models import User
from recommender.api import authoring
from textbook import models
from textbook.api import books, exports, placing, questions
from textbook.formats.banks import written
from textbook.formats.data import QuestionKind


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text=help_text
    )


class EntryLine(serializers.Serializer):
    text = _text("HTML; but plain for a short answer, or a number such as `9.8 ± 0.1` or `1..5`.")
    right = serializers.BooleanField(default=False, help_text="Of an option to pick.")
    credit = serializers.FloatField(default=None, allow_null=True, help_text="In %, if unusual.")
    feedback = _text("HTML.")
    blank = serializers.IntegerField(default=1)
    partner = _text("In a matching question.")


class QuestionEntry(serializers.Serializer):
    kind = serializers.ChoiceField(get_args(QuestionKind))
    html = _text("With LaTeX between `\\(` and `\\)`, and pictures as `media:NAME`.")
    lines = EntryLine(many=True, default=list)
    explanation = _text("HTML.")


class QuestionChange(serializers.Serializer):
    entry = QuestionEntry(required=False)
    wording = serializers.IntegerField(
        required=False, help_text="The one that `entry` was made from. A stale one is refused."
    )
    section = serializers.IntegerField(required=False, help_text="Moves it, or confirms its place.")
    retired = serializers.BooleanField(required=False)


class NewQuestion(serializers.Serializer):
    entry = QuestionEntry()
    section = serializers.IntegerField(required=False, help_text="Or else the ranker places it.")


class KeyedQuestion(serializers.Serializer):
    id = serializers.IntegerField()
    entry = serializers.SerializerMethodField()
    wording = serializers.IntegerField(source="wording_id")
    origin = serializers.CharField()
    section = serializers.IntegerField(source="section_id", allow_null=True)
    confidence = serializers.FloatField(allow_null=True, help_text="Until its place is confirmed.")
    approved = serializers.BooleanField()
    retired = serializers.BooleanField()

    @extend_schema_field(QuestionEntry)
    def get_entry(self, question: models.Question) -> dict[str, Any]:
        return msgspec.to_builtins(written.write_entry(question.as_data()))


class GeneratedQuestion(KeyedQuestion):
    withdrawn = serializers.BooleanField(help_text="From a course of yours.")


class QuestionSearch(serializers.Serializer):
    words = serializers.CharField(required=False)
    kind = serializers.CharField(required=False)
    origin = serializers.CharField(required=False, help_text="book, bank or site")
    chapter = serializers.IntegerField(required=False, min_value=1, max_value=2**62)
    retired = serializers.BooleanField(required=False)


class QuestionFile(serializers.Serializer):
    file = serializers.FileField()


class StoredPicture(serializers.Serializer):
    name = serializers.CharField()


class GiftExport(serializers.Serializer):
    text = serializers.CharField()
    skipped = SkippedLine(many=True)


class GeneratedVerdict(serializers.Serializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), max_length=1000
    )
    approve = serializers.BooleanField(help_text="Or else reject.")


class QuestionCount(serializers.Serializer):
    count = serializers.IntegerField()


@lists(KeyedQuestion)
@extend_schema(methods=["GET"], parameters=[QuestionSearch])
@extend_schema(methods=["POST"], request=NewQuestion, responses={201: KeyedQuestion})
@api_view(["GET", "POST"])
def book_questions(request: Request, book: str) -> Response:
    if request.method == "GET":
        found, search = access.teachable_book(request, book), QuestionSearch(data=request.GET)
        search.is_valid(raise_exception=True)
        rows = questions.search_written(found, **search.validated_data)
        return paged(request, rows, KeyedQuestion)
    found, new = access.changeable_book(request, book), read(NewQuestion, request)
    entry = msgspec.convert(new["entry"], written.Entry)
    row = authoring.save_question(
        access.signed_in(request), found, entry, _find_section(found, new)
    )
    return Response(KeyedQuestion(row).data, 201)


@extend_schema(request=QuestionChange, responses=KeyedQuestion)
@api_view(["GET", "PATCH"])
def book_question(request: Request, book: str, question: int) -> Response:
    """An `entry` is given whole. Answers are graded again by its key."""
    row = get_object_or_404(access.teachable_book(request, book).questions, pk=question)
    if request.method == "PATCH":
        found, change = access.changeable_book(request, book), read(QuestionChange, request)
        _change_question(access.signed_in(request), found, row, change)
        row.refresh_from_db()
    return Response(KeyedQuestion(row).data)


@transaction.atomic
def _change_question(
    editor: User, book: models.Book, row: models.Question, change: dict[str, Any]
) -> None:
    if "entry" in change:
        entry = msgspec.convert(change["entry"], written.Entry)
        authoring.save_question(editor, book, entry, None, row, change.get("wording"))
    if section := _find_section(book, change):
        authoring.place_question(row, section)
    if "retired" in change:
        authoring.retire_question(editor, row, change["retired"])


def _find_section(book: models.Book, given: dict[str, Any]) -> models.Section | None:
    if "section" not in given:
        return None
    return get_object_or_404(books.list_sections(book), pk=given["section"])


@extend_schema(methods=["GET"], responses=GiftExport)
@extend_schema(
    methods=["POST"], request={"multipart/form-data": QuestionFile}, responses={202: Job}
)
@api_view(["GET", "POST"])
def bank(request: Request, book: str) -> Response:
    """Exports the questions as GIFT, or imports a bank in any format."""
    if request.method == "GET":
        found = access.teachable_book(request, book)
        text, skipped = exports.export_questions(found, questions.list_written(found))
        return Response(GiftExport({"text": text, "skipped": skipped}).data)
    found, owner = access.changeable_book(request, book), access.as_approved_instructor(request)
    job = authoring.queue_bank(found, owner, read(QuestionFile, request)["file"])
    return Response(Job(job).data, 202)


@extend_schema(request={"multipart/form-data": QuestionFile}, responses={201: StoredPicture})
@api_view(["POST"])
def pictures(request: Request, book: str) -> Response:
    found = access.changeable_book(request, book)
    name = authoring.store_picture(found, read(QuestionFile, request)["file"])
    return Response({"name": name}, 201)


@lists(KeyedQuestion)
@extend_schema(methods=["POST"], request=None, responses=QuestionCount)
@api_view(["GET", "POST"])
def placements(request: Request, book: str) -> Response:
    """The questions that the ranker placed, least certain first. Posting confirms them all."""
    if request.method == "POST":
        return Response(
            {"count": placing.confirm_placements(access.changeable_book(request, book))}
        )
    rows = placing.list_unconfirmed(access.teachable_book(request, book))
    return paged(request, rows, KeyedQuestion)


@lists(GeneratedQuestion, OpenApiParameter("state", description="waiting, approved or rejected"))
@extend_schema(methods=["POST"], request=GeneratedVerdict, responses=QuestionCount)
@api_view(["GET", "POST"])
def generated(request: Request, book: str) -> Response:
    if request.method == "POST":
        found = access.changeable_book(request, book)
        count = authoring.review_questions(
            access.signed_in(request), found, **read(GeneratedVerdict, request)
        )
        return Response({"count": count})
    found, state = access.teachable_book(request, book), request.GET.get("state", "waiting")
    rows = authoring.list_for_review(found, state, access.signed_in(request))
    return paged(request, rows, GeneratedQuestion)


QUESTIONS = "books/<slug:book>/questions"
urls = [
    path(f"{QUESTIONS}/", book_questions, name="api-book-questions"),
    path(f"{QUESTIONS}/<int:question>/", book_question, name="api-book-question"),
    path(f"{QUESTIONS}/bank/", bank, name="api-bank"),
    path(f"{QUESTIONS}/pictures/", pictures, name="api-question-pictures"),
    path(f"{QUESTIONS}/placements/", placements, name="api-placements"),
    path(f"{QUESTIONS}/generated/", generated, name="api-generated"),
]
