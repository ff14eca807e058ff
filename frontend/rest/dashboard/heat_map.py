"""How the class is doing."""

from typing import get_args

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.pages.dashboard.filters import HeatMapForm, read_form
from frontend.rest.dashboard.scoping import FILTERS, filtered_scope
from learners.api.figures.heat_map import Grain, Measure, build_heat_map, choose_columns


class HeatMapColumn(serializers.Serializer):
    kind = serializers.CharField()
    key = serializers.CharField()
    title = serializers.CharField()


class HeatMapCell(serializers.Serializer):
    level = serializers.CharField()
    answers = serializers.IntegerField(help_text="For reading, the sections opened")


class HeatMapRow(serializers.Serializer):
    id = serializers.IntegerField()
    student = serializers.CharField()
    simulated = serializers.BooleanField()
    cells = HeatMapCell(many=True)
    shares = serializers.ListField(child=serializers.FloatField(allow_null=True))


class HeatMap(serializers.Serializer):
    columns = HeatMapColumn(many=True)
    rows = HeatMapRow(many=True)


@extend_schema(
    parameters=[
        OpenApiParameter("show", enum=get_args(Measure), default="knowing"),
        OpenApiParameter("by", enum=get_args(Grain), default="sections"),
        OpenApiParameter("within", int, description="A chapter's id, or for concepts a section's"),
        OpenApiParameter("sort", description="A column's key; after a minus, the highest first"),
        *FILTERS,
    ],
    responses=HeatMap,
)
@api_view(["GET"])
def heat_map(request: Request, course: str) -> Response:
    scope, asked = filtered_scope(request, course), read_form(HeatMapForm(request.query_params))
    measure: Measure = asked["show"] or "knowing"
    columns = choose_columns(scope, measure, asked["by"] or "sections", asked["within"])
    rows = [  # by hand, since a serializer is slow on so many cells
        {
            "id": student.pk,
            "student": student.user.name,
            "simulated": student.user.simulated,
            "cells": [{"level": cell.level, "answers": cell.evidence} for cell in cells],
            "shares": [cell.share for cell in cells],
        }
        for student, cells in build_heat_map(scope, columns, measure, asked["sort"]).rows
    ]
    return Response({"columns": HeatMapColumn(columns, many=True).data, "rows": rows})


urls = [path("courses/<slug:course>/heat-map/", heat_map, name="api-heat-map")]
