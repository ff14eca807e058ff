"""Your own highlights and notes."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import courses, highlights


class NewHighlight(serializers.Serializer):
    section = serializers.IntegerField(min_value=1)
    passage = serializers.IntegerField(min_value=1, default=None)
    quote = serializers.CharField(allow_blank=True, default="", help_text="Words of the passage.")
    start = serializers.IntegerField(
        min_value=0,
        max_value=10**9,
        default=0,
        help_text="About how many characters precede them, without white space.",
    )
    note = serializers.CharField(allow_blank=True, default="")


class HighlightNote(serializers.Serializer):
    note = serializers.CharField(allow_blank=True)


class Highlight(serializers.Serializer):
    id = serializers.IntegerField(source="highlight.id")
    section = serializers.IntegerField(source="section.id")
    passage = serializers.IntegerField(source="passage.id", allow_null=True)
    quote = serializers.CharField(source="highlight.quote")
    note = serializers.CharField(source="highlight.note")
    at = serializers.DateTimeField(source="highlight.at")
    lost = serializers.BooleanField(source="is_lost", help_text="It is no longer in the book.")


@lists(Highlight)
@extend_schema(methods=["POST"], request=NewHighlight, responses={201: Highlight})
@api_view(["GET", "POST"])
def listed(request: Request, course: str) -> Response:
    enrolment = access.as_member(request, course)
    if request.method == "GET":
        placed = highlights.place_highlights(highlights.list_highlights(enrolment))
        return paged(request, placed, Highlight)
    sent = read(NewHighlight, request)
    section = get_object_or_404(courses.list_sections(enrolment.course), pk=sent.pop("section"))
    row = highlights.add_highlight(enrolment, section, sent.pop("passage"), **sent)
    return Response(Highlight(highlights.place_highlights([row])[0]).data, 201)


@extend_schema(methods=["PATCH"], request=HighlightNote, responses={204: None})
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["PATCH", "DELETE"])
def change(request: Request, course: str, highlight: int) -> Response:
    row = get_object_or_404(access.as_member(request, course).highlights, pk=highlight)
    if request.method == "DELETE":
        highlights.remove_highlight(row)
    else:
        highlights.write_note(row, read(HighlightNote, request)["note"])
    return Response(status=204)
