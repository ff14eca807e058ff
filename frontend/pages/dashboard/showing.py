"""What the dashboard's pages share: who may look, the filters, and the downloads."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from frontend import access
from frontend.downloads import download_table
from frontend.pages.dashboard.filters import ScopeForm, read_scope
from frontend.pages.dashboard.tables import Table
from learners.api import clock
from textbook.errors import Refusal

PAGE_LENGTH = 50
ALL_FILTERS = ("group", "since", "until")
View = Callable[..., HttpResponse]


class Screen:
    """One request for figures by a member of staff."""

    def __init__(self, request: HttpRequest, course: str, filters: tuple[str, ...]) -> None:
        self.request = request
        self.enrolment = access.as_staff(request, course)
        self.course = self.enrolment.course
        self.filters = filters
        self.query = QueryDict(mutable=True)
        self.query.update({name: request.GET[name] for name in filters if request.GET.get(name)})
        self.scope = read_scope(self.course, self.query)

    def paginate(self, rows: Any, length: int = PAGE_LENGTH) -> Page:
        return Paginator(rows, length).get_page(self.request.GET.get("page"))

    def show(
        self, page: str, context: dict[str, Any], **tables: Callable[[], Table]
    ) -> HttpResponse:
        """The page or, for `?download=NAME.csv` or `.xlsx`, the whole of its table of that name."""
        with timezone.override(self.scope.zone):
            if wanted := self.request.GET.get("download"):
                name, _, suffix = wanted.partition(".")
                if name not in tables:
                    raise Http404
                return download_table(*tables[name](), f"{self.course.slug}-{name}", suffix)
            return render(self.request, f"dashboard/{page}.html", self._frame() | context)

    def _frame(self) -> dict[str, Any]:
        form = ScopeForm(self.course, self.query)
        has_groups = "group" in self.filters and self.course.groups.exists()
        offered = [name for name in self.filters if name != "group" or has_groups]
        others = self.request.GET.items()
        return {
            "enrolment": self.enrolment,
            "course": self.course,
            "scope": self.scope,
            "zone": clock.name_zone(self.course),
            "filters": self.query,
            "filter_fields": [form[name] for name in offered],
            "has_days": "since" in offered and (self.scope.since or self.scope.until),
            "kept": {name: value for name, value in others if name not in (*form.fields, "page")},
        }


def screen(*filters: str) -> Callable[[View], View]:
    """Makes a view of a function that takes a `Screen`, with these fields of `ScopeForm`."""

    def decorate(show: View) -> View:
        @wraps(show)
        def view(request: HttpRequest, course: str, **ids: int) -> HttpResponse:
            try:
                return show(Screen(request, course, filters), **ids)
            except Refusal as refusal:
                messages.error(request, f"The filters were not applied. {refusal}")
                return redirect(request.path)

        return view

    return decorate
