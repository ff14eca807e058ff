from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

PARAMETERS = [OpenApiParameter("limit", int), OpenApiParameter("offset", int)]


class _Paging(LimitOffsetPagination):
    default_limit = 200
    max_limit = 1000


def paged(
    request: Request,
    rows: QuerySet[Any] | Sequence[Any],
    shape: type[serializers.Serializer],
    **context: Any,
) -> Response:
    """One page of a list. Describe its view with `@lists(shape)`."""
    paging = _Paging()
    page = paging.paginate_queryset(rows, request)  # type: ignore[arg-type]
    return paging.get_paginated_response(shape(page, many=True, context=context).data)


def lists(shape: type[serializers.Serializer], *parameters: OpenApiParameter) -> Any:
    return extend_schema(
        methods=["GET"], parameters=[*PARAMETERS, *parameters], responses=_page_of(shape)
    )


@cache
def _page_of(shape: type[serializers.Serializer]) -> serializers.Serializer:
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": shape(many=True),
    }
    return inline_serializer(f"{shape.__name__}Page", fields)  # type: ignore[arg-type]
