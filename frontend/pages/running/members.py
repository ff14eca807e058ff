"""The people in a course."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from frontend import access
from frontend.course_forms import find_chosen_group, read_ticked
from frontend.downloads import download_table
from frontend.forms import refusal_as_message
from frontend.invitations import find_site
from learners.api import courses, members, personal_data
from learners.models import Course, Enrolment
from textbook.errors import Refusal


def listing(request: HttpRequest, course: str, suffix: str = "") -> HttpResponse:
    enrolment = access.as_staff(request, course)
    found, group = enrolment.course, find_chosen_group(request, enrolment.course)
    students = members.search_students(found, request.GET.get("q", ""), group)
    if suffix:
        return download_table(*members.tabulate_students(students), f"{course}-students", suffix)
    everyone = members.list_members(found).prefetch_related(None)
    context = {
        "enrolment": enrolment,
        "course": found,
        "link": find_site(request) + reverse("join", args=[found.code]),
        "page": Paginator(students, 50).get_page(request.GET.get("page")),
        "invited": found.invitations.filter(enrolment=None).count(),
        "group": group,
        "groups": list(members.list_groups(found)),
        "staff": everyone.filter(removed=False).exclude(role=Enrolment.Role.STUDENT),
        "removed": everyone.filter(removed=True),
        "roles": Enrolment.Role.choices[::-1],
    }
    return render(request, "running/members.html", context)


def _change(step: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Makes a view of an instructor's step, which returns what to tell them."""

    @require_POST
    @wraps(step)
    def view(request: HttpRequest, course: str, **ids: int) -> HttpResponse:
        enrolment = access.as_instructor(request, course)
        with refusal_as_message(request):
            messages.success(request, step(request, enrolment.course, **ids))
        enrolment.refresh_from_db()
        if enrolment.removed or not enrolment.is_staff:
            return redirect("home")
        return redirect(reverse("members", args=[course], query=request.GET))

    return view


def _list_ticked(request: HttpRequest, course: Course) -> list[Enrolment]:
    if people := list(members.list_members(course).filter(pk__in=read_ticked(request, "member"))):
        return people
    raise Refusal("Tick at least one person first.")


def _name(people: list[Enrolment]) -> str:
    return str(people[0].user) if len(people) == 1 else f"{len(people)} people"


@_change
def remove(request: HttpRequest, course: Course) -> str:
    people = _list_ticked(request, course)
    members.set_removed(course, people, True)
    return f"Removed {_name(people)}. Their answers are kept, and you can restore them below."


@_change
def restore(request: HttpRequest, course: Course) -> str:
    people = _list_ticked(request, course)
    members.set_removed(course, people, False)
    return f"Restored {_name(people)}."


@_change
def erase(request: HttpRequest, course: Course) -> str:
    people = _list_ticked(request, course)
    with transaction.atomic():
        for member in people:
            personal_data.erase_logged_student(member)
    return f"Erased {_name(people)}, and all of their answers."


@_change
def set_role(request: HttpRequest, course: Course) -> str:
    people, role = _list_ticked(request, course), request.POST.get("role", "")
    members.set_role(course, people, role)
    return f"Changed the role of {_name(people)} to {role}."


@_change
def add_to_group(request: HttpRequest, course: Course) -> str:
    people = _list_ticked(request, course)
    group = members.ensure_group(course, request.POST.get("name", ""))
    group.members.add(*people)
    return f"Put {_name(people)} in “{group}”."


@_change
def take_from_group(request: HttpRequest, course: Course) -> str:
    people = _list_ticked(request, course)
    group = members.get_group(course, request.POST.get("name", ""))
    group.members.remove(*people)
    return f"Took {_name(people)} out of “{group}”."


@_change
def rename_group(request: HttpRequest, course: Course, group: int) -> str:
    row = get_object_or_404(course.groups, pk=group)
    members.rename_group(row, request.POST.get("name", ""))
    return f"Renamed the group to “{row}”."


@_change
def delete_group(request: HttpRequest, course: Course, group: int) -> str:
    row = get_object_or_404(course.groups, pk=group)
    row.delete()
    return f"Deleted the group “{row}”. Its students are still in the course."


@_change
def renew_code(request: HttpRequest, course: Course) -> str:
    courses.renew_code(course)
    return "The old code and link no longer work. Those who have joined stay in the course."


_ALL = "courses/<slug:course>/people"
urls = [
    path(f"{_ALL}/", listing, name="members"),
    path(f"{_ALL}/students.<slug:suffix>", listing, name="members"),
    path(f"{_ALL}/remove/", remove, name="remove-members"),
    path(f"{_ALL}/restore/", restore, name="restore-members"),
    path(f"{_ALL}/erase/", erase, name="erase-members"),
    path(f"{_ALL}/role/", set_role, name="set-role"),
    path(f"{_ALL}/group/", add_to_group, name="add-to-group"),
    path(f"{_ALL}/ungroup/", take_from_group, name="take-from-group"),
    path(f"{_ALL}/groups/<int:group>/rename/", rename_group, name="rename-group"),
    path(f"{_ALL}/groups/<int:group>/delete/", delete_group, name="delete-group"),
    path(f"{_ALL}/code/", renew_code, name="renew-code"),
]
