"""A course's settings, the end of its term, and trying it as a student."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.courses import Course
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import courses
from recommender.api import teaching
from textbook.models import Chapter


class CourseChange(serializers.Serializer):
    title = serializers.CharField(max_length=200, required=False)
    time_zone = serializers.CharField(max_length=64, required=False)
    archived = serializers.BooleanField(required=False, allow_null=True, default=None)


class CourseChapter(serializers.Serializer):
    id = serializers.IntegerField()
    book = serializers.SlugField(source="book.slug")
    number = serializers.CharField()
    title = serializers.CharField()
    taught = serializers.SerializerMethodField()

    def get_taught(self, chapter: Chapter) -> bool:
        return chapter.pk not in self.context["left_out"]


class CourseReading(serializers.Serializer):
    books = serializers.ListField(child=serializers.SlugField(), min_length=1, max_length=20)
    left_out = serializers.ListField(
        child=serializers.IntegerField(), max_length=2000, default=list, help_text="Chapter ids."
    )


class CourseCopy(serializers.Serializer):
    title = serializers.CharField(max_length=200)
    first_due = serializers.DateField(required=False, help_text="Of its first assignment.")


@extend_schema(request=CourseChange, responses=Course)
@api_view(["PATCH"])
def settings(request: Request, course: str) -> Response:
    enrolment, change = access.as_instructor(request, course), read(CourseChange, request)
    found = enrolment.course
    courses.describe_course(
        found, change.get("title", found.title), change.get("time_zone", found.time_zone)
    )
    if change["archived"] is not None:
        courses.set_archived(found, change["archived"])
    return Response(Course(enrolment).data)


@lists(CourseChapter)
@extend_schema(methods=["PUT"], request=CourseReading, responses={204: None})
@api_view(["GET", "PUT"])
def chapters(request: Request, course: str) -> Response:
    found = access.as_instructor(request, course).course
    if request.method == "GET":
        left_out = set(found.left_out.values_list("pk", flat=True))
        rows = courses.list_chapters(found.books.all())
        return paged(request, rows, CourseChapter, left_out=left_out)
    reading = read(CourseReading, request)
    books = [access.teachable_book(request, slug) for slug in reading["books"]]
    teaching.choose_reading(found, books, reading["left_out"])
    return Response(status=204)


@extend_schema(request=None, responses=Course)
@api_view(["POST"])
def renew_code(request: Request, course: str) -> Response:
    """The old code and link stop working."""
    enrolment = access.as_instructor(request, course)
    courses.renew_code(enrolment.course)
    return Response(Course(enrolment).data)


@extend_schema(request=CourseCopy, responses={201: Course})
@api_view(["POST"])
def copy(request: Request, course: str) -> Response:
    """A new term, with no student data."""
    found = access.as_instructor(request, course).course
    instructor = access.as_approved_instructor(request)
    made = teaching.copy_course(found, instructor, **read(CourseCopy, request))
    return Response(Course(access.as_member(request, made.slug)).data, 201)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def trial(request: Request, course: str) -> Response:
    """Clears what you, as one of the staff, have answered and read."""
    teaching.clear_trial(access.as_staff(request, course))
    return Response(status=204)


urls = [
    path("courses/<slug:course>/settings/", settings, name="api-course-settings"),
    path("courses/<slug:course>/settings/chapters/", chapters, name="api-course-chapters"),
    path("courses/<slug:course>/code/", renew_code, name="api-renew-code"),
    path("courses/<slug:course>/copies/", copy, name="api-copy-course"),
    path("courses/<slug:course>/trial/", trial, name="api-trial"),
]
