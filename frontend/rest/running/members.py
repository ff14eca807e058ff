"""The people in a course, and its groups."""

from django.db import transaction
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
from learners.api import members, personal_data
from learners.models import Enrolment


class CourseMember(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="user.name")
    username = serializers.CharField(source="user.username")
    student_id = serializers.CharField()
    role = serializers.ChoiceField(Enrolment.Role.choices)
    removed = serializers.BooleanField()
    groups = serializers.ListField(source="groups.all", child=serializers.CharField())


class MemberChange(serializers.Serializer):
    role = serializers.ChoiceField(Enrolment.Role.choices, required=False)
    removed = serializers.BooleanField(required=False, allow_null=True, default=None)
    groups = serializers.ListField(
        child=serializers.CharField(), max_length=50, required=False, help_text="By name."
    )


class CourseGroup(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    size = serializers.IntegerField(read_only=True)


@lists(CourseMember)
@api_view(["GET"])
def listing(request: Request, course: str) -> Response:
    found = access.as_staff(request, course).course
    return paged(request, members.list_members(found), CourseMember)


@extend_schema(methods=["PATCH"], request=MemberChange, responses=CourseMember)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["PATCH", "DELETE"])
def change_member(request: Request, course: str, member: int) -> Response:
    """Deleting erases a removed student who came from an imported log."""
    found = access.as_instructor(request, course).course
    row = get_object_or_404(members.list_members(found), pk=member)
    if request.method == "DELETE":
        personal_data.erase_logged_student(row)
        return Response(status=204)
    change = read(MemberChange, request)
    with transaction.atomic():
        if "role" in change:
            members.set_role(found, [row], change["role"])
        if change["removed"] is not None:
            members.set_removed(found, [row], change["removed"])
        if "groups" in change:
            row.groups.set([members.ensure_group(found, name) for name in change["groups"]])
    return Response(CourseMember(members.list_members(found).get(pk=member)).data)


@lists(CourseGroup)
@api_view(["GET"])
def groups(request: Request, course: str) -> Response:
    """A group is made by putting a member in it."""
    return paged(request, members.list_groups(access.as_staff(request, course).course), CourseGroup)


@extend_schema(methods=["PUT"], request=CourseGroup, responses=CourseGroup)
@extend_schema(methods=["DELETE"], responses={204: None})
@api_view(["PUT", "DELETE"])
def change_group(request: Request, course: str, group: int) -> Response:
    rows = members.list_groups(access.as_instructor(request, course).course)
    row = get_object_or_404(rows, pk=group)
    if request.method == "DELETE":
        row.delete()
        return Response(status=204)
    members.rename_group(row, read(CourseGroup, request)["name"])
    return Response(CourseGroup(row).data)


urls = [
    path("courses/<slug:course>/members/", listing, name="api-members"),
    path("courses/<slug:course>/members/<int:member>/", change_member, name="api-member"),
    path("courses/<slug:course>/groups/", groups, name="api-groups"),
    path("courses/<slug:course>/groups/<int:group>/", change_group, name="api-group"),
]
