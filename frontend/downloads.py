"""Tables and text as files to save."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from textbook.formats.tables.writing import write_csv, write_xlsx

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(content: str | bytes, filename: str, content_type: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def download_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], name: str, suffix: str
) -> HttpResponse:
    if suffix == "csv":  # Excel reads UTF-8 only after a byte order mark
        return download("\ufeff" + write_csv(header, rows), f"{name}.csv", CSV)
    if suffix == "xlsx":
        return download(write_xlsx(header, rows), f"{name}.xlsx", XLSX)
    raise Http404
