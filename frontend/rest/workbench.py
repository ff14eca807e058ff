"""A book's concepts, and corrections to them."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from recommender.api import correcting
from textbook.api import workbench
from textbook.api.corrections import ACTIONS
from textbook.concepts import data
from textbook.concepts.methods import METHODS


class BookConcept(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    section = serializers.IntegerField(source="section_id", help_text="The one that teaches it.")
    definition = serializers.CharField()
    variants = serializers.ListField(child=serializers.CharField())
    prerequisites = serializers.ListField(child=serializers.CharField())
    origin = serializers.CharField()


class Decision(serializers.Serializer):
    action = serializers.ChoiceField(ACTIONS)
    concept = serializers.CharField(required=False, help_text="A key or a name.")
    into = serializers.CharField(required=False, help_text="For merge.")
    phrase = serializers.CharField(required=False, help_text="For add, rename and split.")
    section = serializers.CharField(required=False, max_length=18, help_text="For add and review.")
    question = serializers.CharField(required=False, max_length=18, help_text="For (un)link.")


class Correction(serializers.Serializer):
    id = serializers.IntegerField()
    summary = serializers.CharField()
    at = serializers.DateTimeField()


class Suggestion(serializers.Serializer):
    phrase = serializers.CharField()
    concept = serializers.CharField()
    section = serializers.CharField()
    reason = serializers.CharField()


class Suggestions(serializers.Serializer):
    missing = Suggestion(many=True)
    doubtful = Suggestion(many=True)
    rare = Suggestion(many=True)
    new = Suggestion(many=True)
    next_section = serializers.CharField()
    settled = serializers.BooleanField()


class Extractor(serializers.Serializer):
    method = serializers.ChoiceField(list(METHODS))


@lists(BookConcept)
@api_view(["GET"])
def concepts(request: Request, book: str) -> Response:
    return paged(
        request, workbench.list_concepts(access.teachable_book(request, book)), BookConcept
    )


@extend_schema(responses=Suggestions)
@api_view(["GET"])
def suggestions(request: Request, book: str) -> Response:
    return Response(
        Suggestions(workbench.load_suggestions(access.teachable_book(request, book))).data
    )


@lists(Correction)
@extend_schema(methods=["POST"], request=Decision, responses={201: Correction})
@api_view(["GET", "POST"])
def corrections(request: Request, book: str) -> Response:
    if request.method == "GET":
        return paged(request, access.teachable_book(request, book).corrections.all(), Correction)
    found = access.changeable_book(request, book)
    made = correcting.correct_concepts(found, data.Correction(**read(Decision, request)))
    return Response(Correction(made).data, 201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def undo(request: Request, book: str, correction: int) -> Response:
    found = access.changeable_book(request, book)
    correcting.undo_correction(get_object_or_404(found.corrections, pk=correction))
    return Response(status=204)


@extend_schema(request=Extractor, responses={202: None})
@api_view(["PUT"])
def choose_method(request: Request, book: str) -> Response:
    correcting.choose_method(access.changeable_book(request, book), **read(Extractor, request))
    return Response(status=202)


BOOK = "books/<slug:book>"
urls = [
    path(f"{BOOK}/concepts/", concepts, name="api-concepts"),
    path(f"{BOOK}/suggestions/", suggestions, name="api-suggestions"),
    path(f"{BOOK}/corrections/", corrections, name="api-corrections"),
    path(f"{BOOK}/corrections/<int:correction>/", undo, name="api-undo"),
    path(f"{BOOK}/method/", choose_method, name="api-choose-method"),
]
