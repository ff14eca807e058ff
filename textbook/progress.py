"""How long work says how far it has got, to a progress bar or a job's row."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the step in plain words ("Finding concepts") and its share done, from 0 to 1."""


def silent(step: str, done: float) -> None:
    """The `Progress` for callers that show none."""
