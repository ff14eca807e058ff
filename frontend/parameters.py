"""Whole numbers as forms and addresses send them."""

from collections.abc import Iterable


def read_number(text: str | None) -> int | None:
    """An id or a count; None for anything else."""
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def read_ids(texts: Iterable[str]) -> list[int]:
    return [pk for pk in map(read_number, texts) if pk is not None]
