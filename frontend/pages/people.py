"""The administrator's list of accounts."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from frontend import access
from frontend.invitations import find_site
from frontend.pages.passwords import make_reset_link
from learners.api import accounts
from learners.models import User


def people(request: HttpRequest) -> HttpResponse:
    access.as_administrator(request)
    found = accounts.search_accounts(request.GET.get("q", ""))
    page = Paginator(found, 50).get_page(request.GET.get("page"))
    return render(request, "accounts/people.html", {"page": page})


@require_POST
def approve(request: HttpRequest, user: int) -> HttpResponse:
    access.as_administrator(request)
    person = get_object_or_404(User, pk=user)
    accounts.approve_instructor(person, "approve" in request.POST)
    may = "can now" if person.is_instructor else "can no longer"
    messages.success(request, f"{person} {may} add books and courses.")
    return redirect("people")


@require_POST
def reset_link(request: HttpRequest, user: int) -> HttpResponse:
    access.as_administrator(request)
    person = get_object_or_404(accounts.search_accounts(""), pk=user)
    context = {"person": person, "link": make_reset_link(find_site(request), person)}
    return render(request, "accounts/reset_link.html", context)


urls = [
    path("people/<int:user>/password/", reset_link, name="reset-link"),
    path("people/", people, name="people"),
    path("people/<int:user>/approval/", approve, name="approve"),
]
