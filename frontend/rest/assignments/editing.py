"""Setting assignments and extensions."""

from datetime import datetime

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
from learners import models
from learners.api import assignments, courses

MOST_PARTS = 2000


class DueTime(serializers.DateTimeField):
    def __init__(self) -> None:
        super().__init__(help_text="With no offset, a time on the course's clock.")

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class Assignment(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField(max_length=200)
    due_at = DueTime()
    reading_points = serializers.IntegerField(
        min_value=0, max_value=assignments.MOST_READING_POINTS, required=False
    )
    second_credit = serializers.IntegerField(min_value=0, max_value=100, required=False)
    late_credit = serializers.IntegerField(min_value=0, max_value=100, required=False)


class AssignmentWithParts(Assignment):
    sections = serializers.SerializerMethodField()
    questions = serializers.SerializerMethodField()

    def get_sections(self, row: models.Assignment) -> list[int]:
        return [section.pk for section in assignments.list_assigned_sections(row)]

    def get_questions(self, row: models.Assignment) -> list[int]:
        return list(assignments.list_assigned_questions(row).values_list("pk", flat=True))


class AssignmentInput(Assignment):
    sections = serializers.ListField(
        child=serializers.IntegerField(), max_length=MOST_PARTS, default=list
    )
    questions = serializers.ListField(
        child=serializers.IntegerField(), max_length=MOST_PARTS, default=list
    )


class Extension(serializers.Serializer):
    due_at = DueTime()


def _save(request: Request, row: models.Assignment, status: int) -> Response:
    fields = read(AssignmentInput, request)
    sections, questions = fields.pop("sections"), fields.pop("questions")
    for name, value in fields.items():
        setattr(row, name, value)
    assignments.save_assignment(row, sections, questions)
    return Response(AssignmentWithParts(row).data, status)


@lists(Assignment)
@extend_schema(methods=["POST"], request=AssignmentInput, responses={201: AssignmentWithParts})
@api_view(["GET", "POST"])
def listing(request: Request, course: str) -> Response:
    if request.method == "POST":
        row = models.Assignment(course=access.as_instructor(request, course).course)
        return _save(request, row, 201)
    rows = access.as_member(request, course).course.assignments
    return paged(request, rows.all(), Assignment)


@extend_schema(methods=["GET"], operation_id="get_assignment", responses=AssignmentWithParts)
@extend_schema(methods=["PUT"], request=AssignmentInput, responses=AssignmentWithParts)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["GET", "PUT", "DELETE"])
def one(request: Request, course: str, assignment: int) -> Response:
    enter = access.as_member if request.method == "GET" else access.as_instructor
    row = get_object_or_404(enter(request, course).course.assignments, pk=assignment)
    if request.method == "GET":
        return Response(AssignmentWithParts(row).data)
    if request.method == "PUT":
        return _save(request, row, 200)
    row.delete()
    return Response(status=204)


@extend_schema(methods=["PUT"], request=Extension, responses=Extension)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["PUT", "DELETE"])
def extension(request: Request, course: str, assignment: int, student: int) -> Response:
    found = access.as_staff(request, course).course
    row = get_object_or_404(found.assignments, pk=assignment)
    member = get_object_or_404(courses.list_students(found), pk=student)
    if request.method == "DELETE":
        assignments.end_extension(row, member)
        return Response(status=204)
    due_at = read(Extension, request)["due_at"]
    return Response(Extension(assignments.extend_assignment(row, member, due_at)).data)


_ONE = "courses/<slug:course>/assignments/<int:assignment>"
urls = [
    path("courses/<slug:course>/assignments/", listing, name="api-assignments"),
    path(f"{_ONE}/", one, name="api-assignment"),
    path(f"{_ONE}/extensions/<int:student>/", extension, name="api-extension"),
]
