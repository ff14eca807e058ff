"""What an address may ask of the figures, for pages and the REST API alike."""

from datetime import date
from typing import Any, get_args

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from learners.api.figures.heat_map import Grain, Measure
from learners.api.figures.scope import Scope
from learners.models import Course, Group
from textbook.errors import Refusal


def _day(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


def _id() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class ScopeForm(forms.Form):
    group = forms.ModelChoiceField(Group.objects.none(), required=False, empty_label="Everybody")
    since = _day("From")
    until = _day("To")

    def __init__(self, course: Course, query: QueryDict) -> None:
        super().__init__(query)
        self.fields["group"].queryset = course.groups.all()  # type: ignore[attr-defined]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day is before the first.")


class HeatMapForm(forms.Form):
    show = forms.ChoiceField(choices=[(m, m) for m in get_args(Measure)], required=False)
    by = forms.ChoiceField(choices=[(g, g) for g in get_args(Grain)], required=False)
    within = _id()
    sort = forms.CharField(required=False, strip=False)


class AnswersForm(forms.Form):
    student = _id()
    question = _id()
    section = _id()
    concept = forms.CharField(required=False, strip=False)
    item = forms.CharField(required=False, strip=False)


def read_form(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise Refusal(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def read_scope(course: Course, query: QueryDict) -> Scope:
    return Scope(course, **read_form(ScopeForm(course, query)))
