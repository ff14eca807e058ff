from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.template.loader import get_template


class Renderer(DjangoTemplates):
    """Lays out every form by `forms/form.html`, and leaves the widgets to Django."""

    form_template_name = "forms/form.html"

    def get_template(self, template_name: str) -> Any:
        if template_name == self.form_template_name:
            return get_template(template_name)
        return super().get_template(template_name)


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
