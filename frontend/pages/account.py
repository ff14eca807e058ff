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
from frontend.forms import password_field, refusal_on_form
from frontend.guesses import check_password
from learners.api import accounts, personal_data
from learners.models import User


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100)


class OwnPasswordForm(forms.Form):
    password = password_field("current-password", "Your password")

    def confirm_user(self, request: HttpRequest) -> User:
        username = access.signed_in(request).username
        return check_password(request, username, self.cleaned_data["password"])


class ChangePasswordForm(OwnPasswordForm):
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
    form = ChangePasswordForm(request.POST or None)
    with refusal_on_form(form):
        if form.is_valid():
            user = form.confirm_user(request)
            accounts.change_password(user, form.cleaned_data["new"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Your password is changed, and you are logged out elsewhere.")
            return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


def my_data(request: HttpRequest) -> HttpResponse:
    found = personal_data.collect_data(access.signed_in(request))
    text = json.dumps(found, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
    return download(text, "my-reread-data.json", "application/json")


def erase(request: HttpRequest) -> HttpResponse:
    form = OwnPasswordForm(request.POST or None)
    with refusal_on_form(form):
        if form.is_valid():
            personal_data.erase_account(form.confirm_user(request))
            auth.logout(request)
            messages.success(request, "Your account and its data are erased.")
            return redirect("home")
    return render(request, "accounts/erase.html", {"form": form})


urls = [
    path("account/", account, name="account"),
    path("account/tokens/<int:token>/revoke/", revoke, name="revoke"),
    path("account/password/", change_password, name="change-password"),
    path("account/data.json", my_data, name="my-data"),
    path("account/erase/", erase, name="erase"),
]
