"""Answering and rereading."""

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.addresses import resolve_addresses
from frontend.rest.input import read
from frontend.rest.output import write
from learners.api import courses, reports
from recommender import models
from recommender.api import answering, asking, practice, recommendations


class BookHtml(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return resolve_addresses(value, self.context["book"], self.context["course"])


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
    view = serializers.IntegerField(help_text="1, or more where a review asks it again.")
    attempt = serializers.IntegerField(help_text="The number of the next attempt.")
    generated = serializers.BooleanField(help_text="Practice made from the book; never graded.")
    attempts_left = serializers.IntegerField()
    verdict = serializers.CharField(help_text="unanswered, right, partly, wrong or written")
    score = serializers.FloatField(allow_null=True)
    values = serializers.ListField(child=serializers.CharField())
    feedback = serializers.ListField(child=BookHtml())
    recommendations = Recommendation(many=True)
    key = serializers.ListField(child=serializers.CharField(), help_text="Once it is closed.")
    explanation = BookHtml()
    sealed_until = serializers.DateTimeField(
        allow_null=True, help_text="Until then, an assignment withholds the key."
    )


class Attempt(serializers.Serializer):
    values = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False, allow_blank=True),
        max_length=200,
        help_text="The picked options' values; for ordering, all of them in order; for matching, "
        "a partner's value for each option; otherwise the text of each blank.",
    )
    view = serializers.IntegerField(min_value=1, default=1)
    attempt = serializers.IntegerField(min_value=1, required=False)
    wording = serializers.IntegerField(min_value=1, required=False)


class QuestionProblem(serializers.Serializer):
    text = serializers.CharField(allow_blank=True, default="")


class Rating(serializers.Serializer):
    helpful = serializers.BooleanField()


@extend_schema(request=Attempt, responses={200: Question, 201: Question})
@api_view(["POST"])
def answer(request: Request, course: str, question: int) -> Response:
    """201 if the answer was recorded; 200 if that attempt, or that answer, already was."""
    enrolment, sent = access.as_member(request, course), read(Attempt, request)
    outcome = answering.submit_answer(
        enrolment,
        question,
        sent["values"],
        view=sent["view"],
        attempt=sent.get("attempt"),
        wording_id=sent.get("wording"),
    )
    body = write(Question, outcome.question, book=outcome.question.book, course=enrolment.course)
    return Response(body, 201 if outcome.recorded else 200)


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
def opened(request: Request, course: str, recommendation: int) -> Response:
    """Notes that you opened a recommendation."""
    cards = recommendations.list_recommendations(access.as_member(request, course))
    recommendations.open_recommendation(get_object_or_404(cards, pk=recommendation))
    return Response(status=204)


@extend_schema(request=Rating, responses={204: None})
@api_view(["PUT"])
def rating(request: Request, course: str, recommendation: int) -> Response:
    """Says whether a recommendation helped."""
    cards = recommendations.list_recommendations(access.as_member(request, course))
    card = get_object_or_404(cards, pk=recommendation)
    recommendations.rate_recommendation(card, read(Rating, request)["helpful"])
    return Response(status=204)


@extend_schema(responses={200: Question, 204: None})
@api_view(["GET"])
def follow_up(request: Request, course: str, question: int) -> Response:
    """Another question on the same concept or section; 204 if there is none."""
    enrolment = access.as_member(request, course)
    row = get_object_or_404(courses.list_questions(enrolment.course), pk=question)
    other = practice.find_follow_up(enrolment, row)
    if other is None:
        return Response(status=204)
    context = {"book": other.book, "course": enrolment.course}
    return Response(Question(asking.ask(enrolment, [other])[0], context=context).data)


@extend_schema(request=QuestionProblem, responses={204: None})
@api_view(["PUT"])
def report(request: Request, course: str, question: int) -> Response:
    """Tells the instructor that a question is bad."""
    enrolment = access.as_member(request, course)
    row = get_object_or_404(courses.list_questions(enrolment.course), pk=question)
    reports.report_question(enrolment, row, read(QuestionProblem, request)["text"])
    return Response(status=204)
