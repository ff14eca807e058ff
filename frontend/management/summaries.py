"""The phrases that the import commands report in."""

from collections.abc import Iterable

from textbook.formats.data import Skipped


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def list_skipped(skipped: Iterable[Skipped]) -> list[str]:
    return [f"Skipped {item.where}: {item.why}" for item in skipped]
