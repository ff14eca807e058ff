"""How a class is doing."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from learners.api import figures


class Cell(serializers.Serializer):
    level = serializers.CharField()
    answers = serializers.IntegerField()


class HeatMapRow(serializers.Serializer):
    student = serializers.CharField()
    simulated = serializers.BooleanField()
    cells = Cell(many=True)


class HeatMap(serializers.Serializer):
    sections = serializers.ListField(child=serializers.IntegerField())
    rows = HeatMapRow(many=True)


class MissedConcept(serializers.Serializer):
    concept = serializers.CharField()
    section = serializers.IntegerField(source="concept.section_id")
    missed = serializers.IntegerField()
    answers = serializers.IntegerField()


@extend_schema(responses=HeatMap)
@api_view(["GET"])
def heat_map(request: Request, course: str) -> Response:
    found = figures.build_heat_map(access.as_staff(request, course).course)
    rows = [
        {"student": student.user.name, "simulated": student.user.simulated, "cells": cells}
        for student, cells in found.rows
    ]
    return Response(HeatMap({"sections": [s.pk for s in found.sections], "rows": rows}).data)


@extend_schema(responses=MissedConcept(many=True))
@api_view(["GET"])
def missed_concepts(request: Request, course: str) -> Response:
    missed = figures.list_missed_concepts(access.as_staff(request, course).course)
    return Response(MissedConcept(missed, many=True).data)


urls = [
    path("courses/<slug:course>/heat-map/", heat_map, name="api-heat-map"),
    path("courses/<slug:course>/missed-concepts/", missed_concepts, name="api-missed-concepts"),
]
