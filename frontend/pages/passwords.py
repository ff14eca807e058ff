"""A forgotten password: a link by e-mail, or from the administrator where there is no mail."""

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse

from frontend.forms import password_field, refusal_on_form, text_input
from frontend.guesses import count_reset_request
from learners.api import accounts
from learners.models import User
from recommender.api import jobs
from textbook.progress import Progress


class AddressForm(forms.Form):
    email = forms.EmailField(label="Your e-mail address", widget=text_input("email"))


class NewPasswordForm(forms.Form):
    password = password_field("new-password", "A new password")


def make_reset_link(site: str, user: User) -> str:
    return site + reverse("reset", args=[user.pk, default_token_generator.make_token(user)])


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    """The link's address comes from the settings alone, since a visitor can forge the host."""
    form, has_mail = AddressForm(request.POST or None), settings.MAIL_URL and settings.SITE_URL
    with refusal_on_form(form):
        if has_mail and form.is_valid():
            email = User.normalize_username(form.cleaned_data["email"])
            count_reset_request(request, email)
            if user := User.objects.filter(email=email).first():
                jobs.start_job(mail_reset_link, user, user_id=user.pk)
            messages.success(request, "If that address has an account, a link is on its way.")
            return redirect("log-in")
    return render(request, "accounts/forgotten.html", {"form": form, "has_mail": has_mail})


def mail_reset_link(user_id: int, progress: Progress) -> None:
    user = User.objects.get(pk=user_id)
    body = render_to_string(
        "accounts/reset.txt", {"link": make_reset_link(settings.SITE_URL, user)}
    )
    send_mail("Your Reread password", body, None, [user.email])


@login_not_required
def reset(request: HttpRequest, user: int, key: str) -> HttpResponse:
    found, form = User.objects.filter(pk=user).first(), NewPasswordForm(request.POST or None)
    if found is None or not default_token_generator.check_token(found, key):
        messages.error(request, "That link has been used, or is over a day old.")
        return redirect("forgotten")
    with refusal_on_form(form):
        if form.is_valid():
            accounts.change_password(found, form.cleaned_data["password"])
            auth.login(request, found)
            return redirect("home")
    return render(request, "accounts/password.html", {"form": form})


urls = [
    path("password/", forgotten, name="forgotten"),
    path("password/<int:user>/<slug:key>/", reset, name="reset"),
]
