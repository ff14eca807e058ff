"""What the reader's views share."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from learners.models import Enrolment


def is_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def show(
    request: HttpRequest, enrolment: Enrolment, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"enrolment": enrolment, "course": enrolment.course}
    return render(request, f"reading/{template}.html", context, status=status)


def tell(request: HttpRequest, message: str, back: str, *, refused: bool = False) -> HttpResponse:
    """A script gets the words alone; a browser without one gets them on the page at `back`."""
    if is_script(request):
        return HttpResponse(message, "text/plain; charset=utf-8", 422 if refused else 200)
    (messages.error if refused else messages.success)(request, message)
    return redirect(back)
