import re

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.openapi import AutoSchema

from frontend.middleware import POLICY


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """The method and the whole path, so that a list and one of its items never share a name."""
        return "_".join([self.method.lower(), *re.findall(r"\w+", self.path)[1:]])


@login_not_required
def browse(request: HttpRequest) -> HttpResponse:
    response = render(request, "api.html")
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return response
