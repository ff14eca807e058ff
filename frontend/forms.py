from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest
from django.template.loader import get_template

from textbook.errors import Refusal


class Renderer(DjangoTemplates):
    """Lays out every form by `forms/form.html`, and leaves the widgets to Django."""

    form_template_name = "forms/form.html"

    def get_template(self, template_name: str) -> Any:
        if template_name == self.form_template_name:
            return get_template(template_name)
        return super().get_template(template_name)


@contextmanager
def refusal_on_form(form: forms.BaseForm) -> Iterator[None]:
    """A refusal ends the block, and is shown above the form's fields."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown at the top of the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def text_input(autocomplete: str, **attributes: Any) -> forms.TextInput:
    return forms.TextInput({"autocomplete": autocomplete, **attributes})


def password_field(autocomplete: str, label: str = "Password") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text="At least 8 characters." if autocomplete == "new-password" else "",
        strip=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )
