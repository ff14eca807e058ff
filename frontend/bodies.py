"""Refuses a large request by its stated length, before any of it is read or stored."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework.exceptions import AuthenticationFailed

from frontend.rest.authentication import BearerAuthentication
from learners.api import courses
from learners.models import Enrolment
from textbook.formats import limits

SMALL_BYTES = 3 * limits.MB  # anyone may send this much
FORM_BYTES = limits.MB  # around a file

Respond = Callable[[HttpRequest], HttpResponse]


def limit_bodies(respond: Respond) -> Respond:
    """Only those who teach may send a large body. This runs before the CSRF check reads it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.headers.get("Content-Length", "")
        length = int(stated) if stated.isdecimal() else 0
        if length > SMALL_BYTES and not _teaches(request):
            return _refuse(request, "Log in as an instructor to send a file of this size.")
        if length > limits.UPLOAD_BYTES + FORM_BYTES:
            most = limits.UPLOAD_BYTES // limits.MB
            return _refuse(request, f"The file is larger than the limit of {most:,} MB.")
        return respond(request)

    return middleware


def _teaches(request: HttpRequest) -> bool:
    user: Any = request.user
    with suppress(AuthenticationFailed):
        user, _ = BearerAuthentication().authenticate(request) or (user, None)  # type: ignore[arg-type]
    return user.is_authenticated and (
        user.is_instructor
        or courses.list_enrolments(user).filter(role=Enrolment.Role.INSTRUCTOR).exists()
    )


def _refuse(request: HttpRequest, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=413)
    return render(request, "uploads/too_large.html", {"error": message}, status=413)
