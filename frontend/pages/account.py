"""One's own account: its password, its tokens, and the data in it."""

import json

from django import forms
from django.contrib import auth, messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.downloads import download
from frontend.forms import password_field
from frontend.guesses import check_password
from learners.api import accounts, personal_data
from textbook.errors import Refusal


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100)


class ErasureForm(forms.Form):
    password = password_field("current-password", "Your password")


class PasswordForm(ErasureForm):
    new = password_field("new-password", "A new password")


def account(request: HttpRequest) -> HttpResponse:
    user, form = access.signed_in(request), TokenForm(request.POST or None)
    secret = accounts.issue_token(user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"secret": secret, "tokens": user.tokens.order_by("pk")}
    return render(request, "accounts/account.html", context)


@require_POST
def revoke(request: HttpRequest, token: int) -> HttpResponse:
    get_object_or_404(access.signed_in(request).tokens, pk=token).delete()
    return redirect("account")


def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request.POST or None)
    try:
        if form.is_valid():
            username = access.signed_in(request).username
            user = check_password(request, username, form.cleaned_data["password"])
            accounts.change_password(user, form.cleaned_data["new"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Your password is changed, and you are logged out elsewhere.")
            return redirect("account")
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return render(request, "accounts/password.html", {"form": form})


def my_data(request: HttpRequest) -> HttpResponse:
    found = personal_data.collect_data(access.signed_in(request))
    text = json.dumps(found, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return download(text, "my-reread-data.json", "application/json")


def erase(request: HttpRequest) -> HttpResponse:
    form = ErasureForm(request.POST or None)
    try:
        if form.is_valid():
            username = access.signed_in(request).username
            personal_data.erase_account(check_password(request, username, **form.cleaned_data))
            auth.logout(request)
            messages.success(request, "Your account and its data are erased.")
            return redirect("home")
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return render(request, "accounts/erase.html", {"form": form})


urls = [
    path("account/", account, name="account"),
    path("account/tokens/<int:token>/revoke/", revoke, name="revoke"),
    path("account/password/", change_password, name="change-password"),
    path("account/data.json", my_data, name="my-data"),
    path("account/erase/", erase, name="erase"),
]
