"""Whether the questions are good."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.dashboard.scoping import FILTERS, GROUP, ClassTally, filtered_scope
from frontend.rest.paging import lists, paged
from learners.api.figures import questions
from learners.api.figures.scope import Scope
from learners.api.reports import settle_report


class ClassQuestion(serializers.Serializer):
    id = serializers.IntegerField(source="question.pk", allow_null=True, help_text="None in a log")
    text = serializers.CharField()
    tally = ClassTally()
    discrimination = serializers.FloatField(allow_null=True)
    commonest_wrong_answer = serializers.CharField(source="rival.text", allow_null=True)
    likely_wrong_key = serializers.BooleanField(source="doubt")
    dead_options = serializers.ListField(child=serializers.CharField())
    reports = serializers.IntegerField()


class ClassChoice(serializers.Serializer):
    text = serializers.CharField()
    right = serializers.BooleanField()
    students = serializers.IntegerField()
    strength = serializers.FloatField(allow_null=True, help_text="Their share right overall")


class ClassReport(serializers.Serializer):
    id = serializers.IntegerField()
    question = serializers.IntegerField(source="question_id")
    student = serializers.IntegerField(source="enrolment_id")
    text = serializers.CharField()
    at = serializers.DateTimeField()
    settled = serializers.BooleanField()


@lists(ClassQuestion, *FILTERS)
@api_view(["GET"])
def question_list(request: Request, course: str) -> Response:
    analyses = questions.analyse_questions(filtered_scope(request, course))
    return paged(request, analyses, ClassQuestion)


@extend_schema(parameters=FILTERS, responses=ClassChoice(many=True))
@api_view(["GET"])
def choices(request: Request, course: str, question: int) -> Response:
    scope = filtered_scope(request, course)
    found = questions.list_choices(scope, get_object_or_404(scope.all_questions, pk=question))
    return Response(ClassChoice(found, many=True).data)


@lists(ClassReport, GROUP)
@api_view(["GET"])
def reports(request: Request, course: str) -> Response:
    return paged(request, questions.list_reports(filtered_scope(request, course)), ClassReport)


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
def settle(request: Request, course: str, report: int) -> Response:
    listed = questions.list_reports(Scope(access.as_instructor(request, course).course))
    settle_report(get_object_or_404(listed, pk=report))
    return Response(status=204)


_CLASS = "courses/<slug:course>/class/"
urls = [
    path(_CLASS + "questions/", question_list, name="api-class-questions"),
    path(_CLASS + "questions/<int:question>/choices/", choices, name="api-class-choices"),
    path(_CLASS + "reports/", reports, name="api-class-reports"),
    path(_CLASS + "reports/<int:report>/settle/", settle, name="api-settle-report"),
]
