"""Who needs help, and the answers behind every figure."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.pages.dashboard.filters import AnswersForm, read_form
from frontend.rest.dashboard.scoping import FILTERS, GROUP, ClassTally, filtered_scope, whole_scope
from frontend.rest.paging import lists, paged
from learners.api import courses
from learners.api.figures import log, students
from learners.api.figures.scope import Scope
from learners.models import Answer
from recommender.api import portraits


class ClassConcern(serializers.Serializer):
    kind = serializers.CharField(help_text=", ".join(students.KINDS))
    reason = serializers.CharField()
    concept = serializers.CharField()


class ClassStudent(serializers.Serializer):
    id = serializers.IntegerField(source="student.pk")
    name = serializers.CharField(source="student.user.name")
    simulated = serializers.BooleanField(source="student.user.simulated")
    concerns = ClassConcern(many=True)
    tally = ClassTally()
    expected = serializers.FloatField(allow_null=True, help_text="Classmates, on those questions")
    sections_read = serializers.IntegerField()
    active_at = serializers.DateTimeField(allow_null=True)


class ClassDay(serializers.Serializer):
    date = serializers.DateField()
    answers = serializers.IntegerField()
    mastered = serializers.IntegerField()
    growing = serializers.IntegerField()
    weak = serializers.IntegerField()


class ClassStation(serializers.Serializer):
    section = serializers.IntegerField(source="section.pk")
    read_at = serializers.DateTimeField(source="visit.at", allow_null=True)
    finished_at = serializers.DateTimeField(source="visit.finished_at", allow_null=True)
    questions = serializers.IntegerField()
    tally = ClassTally()
    level = serializers.CharField()


class ClassPortrait(serializers.Serializer):
    summary = ClassStudent()
    days = ClassDay(many=True)
    sections = ClassStation(many=True)


class ClassCard(serializers.Serializer):
    answer = serializers.IntegerField(source="answer_id")
    section = serializers.IntegerField(source="section_id")
    reason = serializers.CharField(source="*")
    method = serializers.CharField()
    opened_at = serializers.DateTimeField(allow_null=True)
    helpful = serializers.BooleanField(allow_null=True)


class ClassAnswer(serializers.Serializer):
    id = serializers.IntegerField()
    student = serializers.IntegerField(source="enrolment_id")
    question = serializers.IntegerField(source="question_id", allow_null=True)
    item = serializers.CharField(help_text="The question's name in an imported log")
    view = serializers.IntegerField(help_text="Over 1 where the student had met the question.")
    attempt = serializers.IntegerField()
    given = serializers.SerializerMethodField()
    score = serializers.FloatField(allow_null=True)
    at = serializers.DateTimeField()

    def get_given(self, answer: Answer) -> str:
        return log.describe_answer(answer)


@lists(ClassStudent, GROUP)
@api_view(["GET"])
def student_list(request: Request, course: str) -> Response:
    asked = filtered_scope(request, course)
    summaries = students.summarise_students(Scope(asked.course, asked.group))
    return paged(request, summaries, ClassStudent)


@extend_schema(responses=ClassPortrait)
@api_view(["GET"])
def student(request: Request, course: str, student: int) -> Response:
    scope = whole_scope(request, course)
    found = get_object_or_404(courses.list_students(scope.course), pk=student)
    portrait = {
        "summary": students.summarise_student(scope, found),
        "days": portraits.trace_days(found),
        "sections": portraits.list_stations(found),
    }
    return Response(ClassPortrait(portrait).data)


@lists(ClassCard)
@api_view(["GET"])
def cards(request: Request, course: str, student: int) -> Response:
    listed = courses.list_students(whole_scope(request, course).course)
    return paged(
        request, portraits.list_recommendations(get_object_or_404(listed, pk=student)), ClassCard
    )


@lists(
    ClassAnswer,
    *(OpenApiParameter(name, int) for name in ("student", "question", "section")),
    *(OpenApiParameter(name, str) for name in ("concept", "item")),
    *FILTERS,
)
@api_view(["GET"])
def answers(request: Request, course: str) -> Response:
    scope, asked = filtered_scope(request, course), read_form(AnswersForm(request.query_params))
    return paged(request, log.list_answers(scope, **asked), ClassAnswer)


_CLASS = "courses/<slug:course>/class/"
urls = [
    path(_CLASS + "students/", student_list, name="api-class-students"),
    path(_CLASS + "students/<int:student>/", student, name="api-class-student"),
    path(_CLASS + "students/<int:student>/recommendations/", cards, name="api-class-cards"),
    path(_CLASS + "answers/", answers, name="api-class-answers"),
]
