"""What to reteach."""

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.rest.dashboard.questions import ClassQuestion
from frontend.rest.dashboard.scoping import FILTERS, ClassInterval, ClassTally, filtered_scope
from frontend.rest.paging import lists, paged
from learners.api.figures import concepts, questions


class NamedConcept(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    section = serializers.IntegerField(source="section.pk", allow_null=True)
    passage = serializers.IntegerField(source="passage_id", allow_null=True)


class ClassConcept(serializers.Serializer):
    concept = NamedConcept()
    alongside = NamedConcept(many=True, help_text="Concepts that rest on the same answers")
    reteach = serializers.BooleanField(source="grasp.weak")
    answers = serializers.IntegerField(source="grasp.tally.answers")
    missed = serializers.IntegerField()
    students = serializers.IntegerField(source="grasp.students")
    right = ClassInterval(source="grasp.interval")
    later_sections = serializers.IntegerField()
    stumble = ClassQuestion(allow_null=True, help_text="It has the commonest wrong answer")


@lists(ClassConcept, *FILTERS)
@api_view(["GET"])
def concept_list(request: Request, course: str) -> Response:
    scope = filtered_scope(request, course)
    lessons = concepts.list_lessons(scope, questions.analyse_questions(scope))
    return paged(request, lessons, ClassConcept)


@extend_schema(
    parameters=[OpenApiParameter("concept", str, required=True), *FILTERS],
    responses=ClassTally(many=True),
)
@api_view(["GET"])
def learning_curve(request: Request, course: str) -> Response:
    scope, key = filtered_scope(request, course), request.query_params.get("concept", "")
    if key not in scope.needing:
        raise Http404
    return Response(ClassTally(concepts.trace_learning_curve(scope, key), many=True).data)


urls = [
    path("courses/<slug:course>/class/concepts/", concept_list, name="api-class-concepts"),
    path("courses/<slug:course>/class/learning-curve/", learning_curve, name="api-learning-curve"),
]
