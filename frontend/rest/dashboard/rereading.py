"""Whether rereading helps: what was observed, pins, and studies."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.dashboard.scoping import FILTERS, ClassInterval, ClassTally, filtered_scope
from frontend.rest.input import read
from learners.api import courses
from learners.api.figures.scope import Scope
from recommender.api import recommendations, rereading, studies
from recommender.ranking.recommend import METHODS


class Uptake(serializers.Serializer):
    section = serializers.IntegerField(source="section.pk", allow_null=True)
    shown = serializers.IntegerField()
    opened = serializers.IntegerField()
    helpful = serializers.IntegerField()
    unhelpful = serializers.IntegerField()


class ObservedRereading(serializers.Serializer):
    """Students choose whether to open a card, so a difference here need not be its effect."""

    total = Uptake()
    sections = Uptake(many=True)
    after_opening = ClassTally(help_text="The next question on the missed concept")
    without_opening = ClassTally()


class OfferedReading(serializers.Serializer):
    uptake = Uptake()
    pinned = serializers.BooleanField()
    hidden = serializers.BooleanField()


class NewPin(serializers.Serializer):
    hidden = serializers.BooleanField(default=False, help_text="Never recommend it, not first")


class Study(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    first = serializers.CharField(help_text=", ".join(METHODS))
    second = serializers.CharField()
    started_at = serializers.DateTimeField(read_only=True)
    ended_at = serializers.DateTimeField(read_only=True, allow_null=True)


class StudyArm(serializers.Serializer):
    method = serializers.CharField()
    assigned = serializers.IntegerField()
    students = serializers.IntegerField(help_text="Those who missed a concept and met it again")
    answers = serializers.IntegerField()
    success = serializers.FloatField(allow_null=True)


class StudyFinding(serializers.Serializer):
    study = Study()
    arms = StudyArm(many=True)
    difference = ClassInterval(allow_null=True, help_text="The first arm less the second")


@extend_schema(parameters=FILTERS, responses=ObservedRereading)
@api_view(["GET"])
def observed(request: Request, course: str) -> Response:
    scope = filtered_scope(request, course)
    uptakes, (after, without) = rereading.count_uptake(scope), rereading.observe_rereading(scope)
    found = {"total": rereading.sum_uptake(uptakes), "sections": uptakes}
    outcomes = {"after_opening": after, "without_opening": without}
    return Response(ObservedRereading(found | outcomes).data)


@extend_schema(parameters=FILTERS, responses=OfferedReading(many=True))
@api_view(["GET"])
def readings(request: Request, course: str, question: int) -> Response:
    scope = filtered_scope(request, course)
    offers = rereading.list_offers(scope, get_object_or_404(scope.all_questions, pk=question))
    return Response(OfferedReading(offers, many=True).data)


@extend_schema(request=NewPin, responses={204: None})
@api_view(["PUT", "DELETE"])
def pin(request: Request, course: str, question: int, section: int) -> Response:
    taught = access.as_instructor(request, course).course
    asked = get_object_or_404(Scope(taught).all_questions, pk=question)
    reading = get_object_or_404(courses.list_sections(taught), pk=section)
    if request.method == "PUT":
        recommendations.pin_reading(taught, asked, reading, **read(NewPin, request))
    else:
        recommendations.unpin_reading(taught, asked, reading)
    return Response(status=204)


@extend_schema(methods=["GET"], responses=Study(many=True))
@extend_schema(methods=["POST"], request=Study, responses={201: Study})
@api_view(["GET", "POST"])
def study_list(request: Request, course: str) -> Response:
    if request.method == "POST":
        taught = access.as_instructor(request, course).course
        return Response(Study(studies.start_study(taught, **read(Study, request))).data, 201)
    return Response(Study(access.as_staff(request, course).course.studies.all(), many=True).data)


@extend_schema(responses=StudyFinding)
@api_view(["GET"])
def study(request: Request, course: str, study: int) -> Response:
    found = get_object_or_404(access.as_staff(request, course).course.studies, pk=study)
    return Response(StudyFinding(studies.assess_study(found)).data)


@extend_schema(request=None, responses=Study)
@api_view(["POST"])
def end(request: Request, course: str, study: int) -> Response:
    found = get_object_or_404(access.as_instructor(request, course).course.studies, pk=study)
    studies.end_study(found)
    return Response(Study(found).data)


_CLASS = "courses/<slug:course>/class/"
_READINGS = _CLASS + "questions/<int:question>/readings/"
urls = [
    path(_CLASS + "rereading/", observed, name="api-class-rereading"),
    path(_READINGS, readings, name="api-class-readings"),
    path(_READINGS + "<int:section>/pin/", pin, name="api-pin"),
    path(_CLASS + "studies/", study_list, name="api-studies"),
    path(_CLASS + "studies/<int:study>/", study, name="api-study"),
    path(_CLASS + "studies/<int:study>/end/", end, name="api-end-study"),
]
