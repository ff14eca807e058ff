from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path

from learners.models import Course


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    Course.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


urls = [path("healthz", health, name="health")]
