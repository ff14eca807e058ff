"""The filters that the figures take, and the shapes that several of them share."""

from datetime import date

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from frontend import access
from frontend.pages.dashboard.filters import read_scope
from learners.api.figures.scope import Scope

GROUP = OpenApiParameter("group", int)
FILTERS = [GROUP, OpenApiParameter("since", date), OpenApiParameter("until", date)]


class ClassInterval(serializers.Serializer):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class ClassTally(serializers.Serializer):
    answers = serializers.IntegerField()
    right = serializers.FloatField(help_text="The sum of their scores")
    interval = ClassInterval(allow_null=True)


def filtered_scope(request: Request, course: str) -> Scope:
    return read_scope(access.as_staff(request, course).course, request.query_params)


def whole_scope(request: Request, course: str) -> Scope:
    return Scope(access.as_staff(request, course).course)
