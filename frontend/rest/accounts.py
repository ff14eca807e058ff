"""Signing up, and getting a token."""

from django.contrib.auth import authenticate
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.rest.input import read
from learners.api import accounts
from textbook.errors import Refusal


class Credentials(serializers.Serializer):
    username = serializers.CharField(max_length=254)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class NewAccount(Credentials):
    name = serializers.CharField(max_length=200)


class NewToken(serializers.Serializer):
    token = serializers.CharField(help_text="Send it as `Authorization: Bearer TOKEN`.")


@extend_schema(request=NewAccount, responses={201: NewToken})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def sign_up(request: Request) -> Response:
    user = accounts.create_account(**read(NewAccount, request))
    return Response({"token": accounts.issue_token(user)}, 201)


@extend_schema(request=Credentials, responses={201: NewToken})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def log_in(request: Request) -> Response:
    user = authenticate(request, **read(Credentials, request))
    if user is None:
        raise Refusal("That username and password do not match an account.")
    return Response({"token": accounts.issue_token(user)}, 201)


urls = [
    path("accounts/", sign_up, name="api-sign-up"),
    path("tokens/", log_in, name="api-log-in"),
]
