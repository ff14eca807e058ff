"""Grades: a class's for its staff, and each student's own."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.course_forms import find_chosen_group
from frontend.rest.paging import lists, paged
from learners.api import courses, gradebook, homework


class Gradebook(serializers.Serializer):
    header = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField())


class AssignmentGrade(serializers.Serializer):
    points = serializers.FloatField(source="grade.points")
    read = serializers.IntegerField(source="grade.read")
    answered = serializers.IntegerField(source="grade.answered")


class AssignmentResult(AssignmentGrade):
    student = serializers.IntegerField(source="student.pk")
    name = serializers.CharField(source="student.user.name")
    extended_to = serializers.DateTimeField(allow_null=True)


class Homework(AssignmentGrade):
    assignment = serializers.IntegerField(source="assignment.pk")
    title = serializers.CharField(source="assignment.title")
    due_at = serializers.DateTimeField(help_text="With any extension.")
    possible = serializers.IntegerField(source="load.possible")
    is_done = serializers.BooleanField()


class Mark(serializers.Serializer):
    id = serializers.IntegerField(source="part.pk")
    points = serializers.FloatField()
    possible = serializers.IntegerField()
    tries = serializers.IntegerField()
    late = serializers.BooleanField()


class Marks(serializers.Serializer):
    sections = Mark(many=True)
    questions = Mark(many=True)


class WrittenAnswer(serializers.Serializer):
    student = serializers.IntegerField(source="enrolment_id")
    question = serializers.IntegerField(source="question_id")
    given = serializers.ListField(child=serializers.CharField())
    at = serializers.DateTimeField()


@extend_schema(parameters=[OpenApiParameter("group", int)], responses=Gradebook)
@api_view(["GET"])
def book(request: Request, course: str) -> Response:
    """The table that the page shows and the files hold."""
    found = access.as_staff(request, course).course
    header, rows = gradebook.tabulate_gradebook(found, find_chosen_group(request, found))
    return Response({"header": header, "rows": rows})


@lists(AssignmentResult)
@api_view(["GET"])
def results(request: Request, course: str, assignment: int) -> Response:
    row = get_object_or_404(access.as_staff(request, course).course.assignments, pk=assignment)
    return paged(request, gradebook.sum_up_assignment(row).results, AssignmentResult)


@lists(WrittenAnswer)
@api_view(["GET"])
def written(request: Request, course: str, assignment: int) -> Response:
    row = get_object_or_404(access.as_staff(request, course).course.assignments, pk=assignment)
    return paged(request, gradebook.list_written_answers(row), WrittenAnswer)


@lists(Homework)
@api_view(["GET"])
def own_homework(request: Request, course: str) -> Response:
    """Where you stand on each assignment."""
    return paged(request, homework.list_homework(access.as_member(request, course)), Homework)


@extend_schema(responses=Marks)
@api_view(["GET"])
def marks(request: Request, course: str, assignment: int, student: int) -> Response:
    """What each part has earned. A student may ask only for their own."""
    member = access.as_member(request, course)
    if student != member.pk:
        students = courses.list_students(access.as_staff(request, course).course)
        member = get_object_or_404(students, pk=student)
    row = get_object_or_404(member.course.assignments, pk=assignment)
    sections, questions = homework.mark_reading(member, row), homework.mark_questions(member, row)
    return Response(Marks({"sections": sections, "questions": questions}).data)


_ONE = "courses/<slug:course>/assignments/<int:assignment>"
urls = [
    path("courses/<slug:course>/gradebook/", book, name="api-gradebook"),
    path("courses/<slug:course>/my-assignments/", own_homework, name="api-homework"),
    path(f"{_ONE}/results/", results, name="api-assignment-results"),
    path(f"{_ONE}/written-answers/", written, name="api-written-answers"),
    path(f"{_ONE}/marks/<int:student>/", marks, name="api-marks"),
]
