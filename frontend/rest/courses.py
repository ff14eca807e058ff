"""Starting, joining and listing courses."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import courses, library
from learners.models import Enrolment
from recommender.api import teaching


class Book(serializers.Serializer):
    slug = serializers.SlugField()
    title = serializers.CharField()
    language = serializers.CharField()
    licence = serializers.CharField()
    credit = serializers.CharField()


class Course(serializers.Serializer):
    slug = serializers.SlugField(source="course.slug")
    title = serializers.CharField(source="course.title")
    books = Book(source="course.books", many=True)
    time_zone = serializers.CharField(source="course.time_zone")
    archived = serializers.BooleanField(source="course.archived")
    member = serializers.IntegerField(source="pk", help_text="Your id in this course.")
    role = serializers.ChoiceField(Enrolment.Role.choices)
    code = serializers.SerializerMethodField(help_text="For staff only.")

    def get_code(self, enrolment: Enrolment) -> str | None:
        return enrolment.course.code if enrolment.is_staff else None


class NewCourse(serializers.Serializer):
    title = serializers.CharField(max_length=200)
    books = serializers.ListField(child=serializers.SlugField(), min_length=1, max_length=20)
    time_zone = serializers.CharField(max_length=64, default="UTC")


class Code(serializers.Serializer):
    code = serializers.CharField(max_length=500)


@lists(Book)
@api_view(["GET"])
def books(request: Request) -> Response:
    """The books that you may teach from."""
    return paged(request, library.list_teachable_books(access.signed_in(request)), Book)


@lists(Course)
@extend_schema(methods=["POST"], request=NewCourse, responses={201: Course})
@api_view(["GET", "POST"])
def my_courses(request: Request) -> Response:
    mine = courses.list_enrolments(access.signed_in(request)).prefetch_related("course__books")
    if request.method == "GET":
        return paged(request, mine, Course)
    instructor, new = access.as_approved_instructor(request), read(NewCourse, request)
    reading = [access.teachable_book(request, slug) for slug in new["books"]]
    course = teaching.open_course(instructor, new["title"], reading, new["time_zone"])
    return Response(Course(mine.get(course=course)).data, 201)


@extend_schema(request=Code, responses=Course)
@api_view(["POST"])
def join(request: Request) -> Response:
    course = courses.get_course_by_code(read(Code, request)["code"])
    return Response(Course(courses.join_course(access.signed_in(request), course)).data)


urls = [
    path("books/", books, name="api-books"),
    path("courses/", my_courses, name="api-courses"),
    path("enrolments/", join, name="api-join"),
]
