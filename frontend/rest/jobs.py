"""Following background work."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access


class Job(serializers.Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text="waiting, running, done or failed")
    step = serializers.CharField()
    done = serializers.FloatField(help_text="The share of the step.")
    error = serializers.CharField()
    result = serializers.JSONField(allow_null=True)


@extend_schema(responses=Job)
@api_view(["GET"])
def job(request: Request, job: int) -> Response:
    """A job that you started."""
    return Response(Job(get_object_or_404(access.signed_in(request).jobs, pk=job)).data)


urls = [path("jobs/<int:job>/", job, name="api-job")]
