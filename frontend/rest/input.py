from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer


def read(shape: type[Serializer], request: Request) -> dict[str, Any]:
    """The request's body, or a 400 that names what is wrong with it."""
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
