"""Getting in: signing up, logging in, the first administrator, and the demo's two doors."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from frontend.forms import password_field, refusal_on_form, text_input
from frontend.guesses import check_password, sign_up_visitor
from learners.api import accounts
from learners.models import User


class LogInForm(forms.Form):
    username = forms.CharField(
        label="E-mail address or username",
        max_length=254,
        widget=text_input("username", autocapitalize="none"),
    )
    password = password_field("current-password")


class SignUpForm(LogInForm):
    name = forms.CharField(label="Your name", max_length=200, widget=text_input("name"))
    password = password_field("new-password")
    field_order = ("name", "username", "password")


@login_not_required
def log_in(request: HttpRequest) -> HttpResponse:
    return _enter(request, LogInForm, "accounts/log_in.html", partial(check_password, request))


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    return _enter(request, SignUpForm, "accounts/sign_up.html", partial(sign_up_visitor, request))


@login_not_required
def set_up(request: HttpRequest, key: str) -> HttpResponse:
    """Only whoever can read the server's output has this address, and it works once."""
    if accounts.has_administrator() or not constant_time_compare(key, _setup_key()):
        raise Http404
    create = partial(accounts.create_account, is_administrator=True, is_instructor=True)
    return _enter(request, SignUpForm, "accounts/set_up.html", create)


def make_setup_path() -> str:
    return reverse("set-up", args=[_setup_key()])


def _setup_key() -> str:
    return salted_hmac("set-up", "administrator", algorithm="sha256").hexdigest()[:32]


def _enter(
    request: HttpRequest, shape: type[forms.Form], template: str, find_user: Callable[..., User]
) -> HttpResponse:
    form = shape(request.POST or None, initial=request.session.get("invited"))
    with refusal_on_form(form):
        if form.is_valid():
            auth.login(request, find_user(**form.cleaned_data))
            onward = request.GET.get("next", "")
            is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
            return redirect(onward if is_ours else "home")
    return render(request, template, {"form": form})


@login_not_required
@require_POST
def enter_demo(request: HttpRequest, role: str) -> HttpResponse:
    if not settings.DEMO or role not in ("student", "instructor"):
        raise Http404
    auth.login(request, get_object_or_404(User, username=f"demo-{role}"))
    return redirect("dashboard" if role == "instructor" else "course", "demo")


urls = [
    path("sign-up/", sign_up, name="sign-up"),
    path("log-in/", log_in, name="log-in"),
    path("log-out/", LogoutView.as_view(), name="log-out"),
    path("set-up/<str:key>/", set_up, name="set-up"),
    path("demo/<str:role>/", enter_demo, name="enter-demo"),
]
