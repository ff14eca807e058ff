"""Reading, answering and rereading."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.addresses import resolve_addresses
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import courses, mastery
from recommender import models
from recommender.api import answering, asking, recommendations
from textbook.api import books


class BookHtml(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return resolve_addresses(value, self.context["book"], self.context["course"])


class SectionEntry(serializers.Serializer):
    id = serializers.IntegerField()
    book = serializers.SlugField(source="book.slug")
    chapter = serializers.CharField(source="chapter.title")
    matter = serializers.CharField(source="chapter.matter")
    number = serializers.CharField()
    title = serializers.CharField()
    words = serializers.IntegerField()
    level = serializers.SerializerMethodField(help_text="unknown, weak, growing or mastered")

    def get_level(self, section: Any) -> str:
        return self.context["levels"][section.pk]


class Passage(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    html = BookHtml()


class Recommendation(serializers.Serializer):
    id = serializers.IntegerField()
    section = serializers.IntegerField(source="section_id")
    title = serializers.CharField(source="section")
    passage = serializers.IntegerField(source="passage_id", allow_null=True)
    snippet = serializers.CharField()
    concepts = serializers.ListField(child=serializers.CharField())
    reason = serializers.CharField(source="__str__")
    url = serializers.SerializerMethodField(help_text="The page that opens at the passage.")

    def get_url(self, card: models.Recommendation) -> str:
        return reverse("reread", args=[self.context["course"].slug, card.pk])


class Option(serializers.Serializer):
    value = serializers.CharField()
    html = BookHtml()


class Question(serializers.Serializer):
    id = serializers.IntegerField()
    wording = serializers.IntegerField()
    kind = serializers.CharField()
    html = BookHtml()
    options = Option(many=True)
    partners = Option(many=True)
    blanks = serializers.IntegerField()
    attempt = serializers.IntegerField(help_text="The number of the next attempt.")
    attempts_left = serializers.IntegerField()
    verdict = serializers.CharField(help_text="unanswered, right, partly, wrong or written")
    score = serializers.FloatField(allow_null=True)
    values = serializers.ListField(child=serializers.CharField())
    feedback = serializers.ListField(child=BookHtml())
    recommendations = Recommendation(many=True)
    key = serializers.ListField(child=serializers.CharField(), help_text="Once it is closed.")
    explanation = BookHtml()


class Section(serializers.Serializer):
    id = serializers.IntegerField(source="section.id")
    title = serializers.CharField(source="section.title")
    passages = Passage(many=True)
    questions = Question(many=True)


class Attempt(serializers.Serializer):
    values = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False, allow_blank=True),
        max_length=200,
        help_text="The picked options' values; for ordering, all of them in order; for matching, "
        "a partner's value for each option; otherwise the text of each blank.",
    )
    attempt = serializers.IntegerField(min_value=1, required=False)
    wording = serializers.IntegerField(min_value=1, required=False)


@lists(SectionEntry)
@api_view(["GET"])
def contents(request: Request, course: str) -> Response:
    """The course's sections in order, each with your mastery."""
    enrolment = access.as_member(request, course)
    sections = list(courses.list_sections(enrolment.course))
    levels = mastery.load_section_levels(enrolment, sections)
    return paged(request, sections, SectionEntry, levels=levels)


@extend_schema(responses=Section)
@api_view(["GET"])
def section(request: Request, course: str, section: int) -> Response:
    enrolment = access.as_member(request, course)
    here = get_object_or_404(courses.list_sections(enrolment.course), pk=section)
    questions = asking.ask_section(enrolment, here)
    found = {"section": here, "passages": books.list_passages(here), "questions": questions}
    return Response(Section(found, context={"book": here.book, "course": enrolment.course}).data)


@extend_schema(request=Attempt, responses={200: Question, 201: Question})
@api_view(["POST"])
def answer(request: Request, course: str, question: int) -> Response:
    """201 if the answer was recorded; 200 if that attempt, or that answer, already was."""
    enrolment, sent = access.as_member(request, course), read(Attempt, request)
    outcome = answering.submit_answer(
        enrolment,
        question,
        sent["values"],
        attempt=sent.get("attempt"),
        wording_id=sent.get("wording"),
    )
    context = {"book": outcome.question.book, "course": enrolment.course}
    return Response(
        Question(outcome.question, context=context).data, 201 if outcome.recorded else 200
    )


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
def opened(request: Request, course: str, recommendation: int) -> Response:
    """Notes that you opened a recommendation."""
    cards = recommendations.list_recommendations(access.as_member(request, course))
    recommendations.open_recommendation(get_object_or_404(cards, pk=recommendation))
    return Response(status=204)


COURSE = "courses/<slug:course>"
urls = [
    path(f"{COURSE}/sections/", contents, name="api-contents"),
    path(f"{COURSE}/sections/<int:section>/", section, name="api-section"),
    path(f"{COURSE}/questions/<int:question>/answers/", answer, name="api-answer"),
    path(f"{COURSE}/recommendations/<int:recommendation>/opened/", opened, name="api-opened"),
]
