"""The administrator's list of accounts."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.invitations import find_site
from frontend.pages.passwords import make_reset_link
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import accounts


class Approval(serializers.Serializer):
    is_instructor = serializers.BooleanField()


class Person(Approval):
    id = serializers.IntegerField()
    name = serializers.CharField()
    username = serializers.CharField()


class ResetLink(serializers.Serializer):
    link = serializers.CharField(help_text="It works once, within a day.")


@lists(Person, OpenApiParameter("q", str))
@api_view(["GET"])
def people(request: Request) -> Response:
    access.as_administrator(request)
    return paged(request, accounts.search_accounts(request.query_params.get("q", "")), Person)


@extend_schema(request=Approval, responses=Person)
@api_view(["PUT"])
def approve(request: Request, user: int) -> Response:
    access.as_administrator(request)
    person = get_object_or_404(accounts.search_accounts(""), pk=user)
    accounts.approve_instructor(person, read(Approval, request)["is_instructor"])
    return Response(Person(person).data)


@extend_schema(request=None, responses=ResetLink)
@api_view(["POST"])
def reset_link(request: Request, user: int) -> Response:
    access.as_administrator(request)
    person = get_object_or_404(accounts.search_accounts(""), pk=user)
    return Response({"link": make_reset_link(find_site(request), person)})


urls = [
    path("people/", people, name="api-people"),
    path("people/<int:user>/approval/", approve, name="api-approve"),
    path("people/<int:user>/password/", reset_link, name="api-reset-link"),
]
