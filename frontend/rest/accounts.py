"""Signing up, tokens, and one's own data."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from frontend import access
from frontend.guesses import check_password, sign_up_visitor
from frontend.rest.input import read
from frontend.rest.paging import lists, paged
from learners.api import accounts, personal_data


class Credentials(serializers.Serializer):
    username = serializers.CharField(max_length=254)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class NewAccount(Credentials):
    name = serializers.CharField(max_length=200)


class NewToken(serializers.Serializer):
    token = serializers.CharField(help_text="Send it as `Authorization: Bearer TOKEN`.")


class IssuedToken(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()


class Password(serializers.Serializer):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class PasswordChange(Password):
    new = serializers.CharField(max_length=1000, trim_whitespace=False)


@extend_schema(request=NewAccount, responses={201: NewToken})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def sign_up(request: Request) -> Response:
    user = sign_up_visitor(request, **read(NewAccount, request))
    return Response({"token": accounts.issue_token(user)}, 201)


@extend_schema(request=Credentials, responses={201: NewToken})
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def log_in(request: Request) -> Response:
    user = check_password(request, **read(Credentials, request))
    return Response({"token": accounts.issue_token(user)}, 201)


@lists(IssuedToken)
@api_view(["GET"])
def tokens(request: Request) -> Response:
    return paged(request, access.signed_in(request).tokens.order_by("pk"), IssuedToken)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def revoke(request: Request, token: int) -> Response:
    get_object_or_404(access.signed_in(request).tokens, pk=token).delete()
    return Response(status=204)


@extend_schema(responses=dict)
@api_view(["GET"])
def my_data(request: Request) -> Response:
    """All that the site holds about you."""
    return Response(personal_data.collect_data(access.signed_in(request)))


@extend_schema(request=Password, responses={204: None})
@api_view(["POST"])
def erase(request: Request) -> Response:
    """Deletes your account, and all that `account/data/` shows, for good."""
    username = access.signed_in(request).username
    personal_data.erase_account(check_password(request, username, **read(Password, request)))
    return Response(status=204)


@extend_schema(request=PasswordChange, responses={204: None})
@api_view(["PUT"])
def change_password(request: Request) -> Response:
    """This also revokes all of your tokens."""
    sent = read(PasswordChange, request)
    user = check_password(request, access.signed_in(request).username, sent["password"])
    accounts.change_password(user, sent["new"])
    return Response(status=204)


urls = [
    path("account/password/", change_password, name="api-change-password"),
    path("accounts/", sign_up, name="api-sign-up"),
    path("tokens/", log_in, name="api-log-in"),
    path("account/tokens/", tokens, name="api-tokens"),
    path("account/tokens/<int:token>/", revoke, name="api-revoke"),
    path("account/data/", my_data, name="api-my-data"),
    path("account/erasure/", erase, name="api-erase"),
]
