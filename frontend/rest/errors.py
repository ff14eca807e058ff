from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from rest_framework.exceptions import NotFound, ParseError, Throttled
from rest_framework.response import Response
from rest_framework.views import exception_handler

from learners.api.guesses import TooManyTries
from textbook.errors import Refusal


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, TooManyTries):
        error = Throttled(detail=str(error))
    if isinstance(error, Refusal):
        error = ParseError(str(error))
    if isinstance(error, ObjectDoesNotExist):
        error = NotFound()
    return exception_handler(error, context)
