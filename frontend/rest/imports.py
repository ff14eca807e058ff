"""Rosters and answer logs."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend import invitations as links
from frontend.rest.courses import Course
from frontend.rest.input import read
from frontend.rest.jobs import Job
from frontend.rest.paging import lists, paged
from learners import models
from learners.api import invitations
from learners.formats.rosters import read_roster
from recommender.api import responses


class Invitation(serializers.Serializer):
    name = serializers.CharField()
    email = serializers.CharField()
    student_id = serializers.CharField()
    enrolment = serializers.IntegerField(
        source="enrolment_id", allow_null=True, help_text="Once used."
    )
    link = serializers.SerializerMethodField()

    def get_link(self, invitation: models.Invitation) -> str:
        return links.make_link(self.context["site"], invitation)


class RosterText(serializers.Serializer):
    text = serializers.CharField(help_text="A roster's CSV, or a list with one student to a line.")


class SkippedLine(serializers.Serializer):
    where = serializers.CharField()
    why = serializers.CharField()


class ReadRoster(serializers.Serializer):
    students = Invitation(many=True)
    skipped = SkippedLine(many=True)


class LogUpload(serializers.Serializer):
    log = serializers.FileField()
    kc_model = serializers.CharField(default="", max_length=200)
    kc_file = serializers.FileField(default=None)


@lists(Invitation)
@extend_schema(methods=["POST"], request=RosterText, responses={201: ReadRoster})
@api_view(["GET", "POST"])
def roster(request: Request, course: str) -> Response:
    found, site = access.as_instructor(request, course).course, links.find_site(request)
    if request.method == "GET":
        return paged(request, found.invitations.all(), Invitation, site=site)
    listed = read_roster(read(RosterText, request)["text"].encode())
    invited = {
        "students": invitations.invite_students(found, listed.students),
        "skipped": listed.skipped,
    }
    return Response(ReadRoster(invited, context={"site": site}).data, 201)


@extend_schema(request=None, responses=Course)
@api_view(["POST"])
def accept(request: Request, key: str) -> Response:
    invitation = get_object_or_404(models.Invitation, key=key)
    return Response(
        Course(invitations.accept_invitation(invitation, access.signed_in(request))).data
    )


@extend_schema(request={"multipart/form-data": LogUpload}, responses={202: Job})
@api_view(["POST"])
def import_log(request: Request, course: str) -> Response:
    instructor = access.as_instructor(request, course)
    job = responses.queue_log(instructor.course, instructor.user, **read(LogUpload, request))
    return Response(Job(job).data, 202)


urls = [
    path("courses/<slug:course>/roster/", roster, name="api-roster"),
    path("courses/<slug:course>/logs/", import_log, name="api-import-log"),
    path("invitations/<slug:key>/", accept, name="api-accept-invitation"),
]
