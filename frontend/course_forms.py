"""Form fields that speak of a course's clock and groups."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import Http404, HttpRequest

from frontend.parameters import read_ids
from learners.api import clock
from learners.models import Course, Group
from textbook.errors import Refusal


class ZoneField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        def list_choices() -> list[tuple[str, str]]:
            return [(zone, zone.replace("_", " ")) for zone in clock.list_zones()]

        super().__init__(choices=list_choices, label="Time zone", **options)


class CourseTimeField(forms.DateTimeField):
    """Shows and reads a time on the course's clock, wherever the browser is."""

    def __init__(self, course: Course, label: str) -> None:
        super().__init__(
            label=f"{label} ({clock.name_zone(course)})",
            widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        )
        self.course = course

    def prepare_value(self, value: Any) -> Any:
        return clock.to_wall_time(self.course, value) if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            return clock.place_time(self.course, datetime.fromisoformat(value.strip()))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        except ValueError:
            raise forms.ValidationError("Give a date and time, such as 2030-02-24 23:59.") from None


def find_chosen_group(request: HttpRequest | Any, course: Course) -> Group | None:
    """The group that `?group=` narrows a page to."""
    try:
        return forms.ModelChoiceField(course.groups, required=False).clean(request.GET.get("group"))
    except forms.ValidationError:
        raise Http404 from None


def read_ticked(request: HttpRequest, name: str) -> set[int]:
    """The ids that the checkboxes of this name have sent."""
    return set(read_ids(request.POST.getlist(name)))
