"""The plain data that log readers give and models are fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Response:
    """One student's answer to one question, as a log records it."""

    student: str
    question: str
    concepts: tuple[str, ...]
    score: float  # from 0 to 1
    time: float | None = None  # in seconds since 1970; a time with no zone is read as UTC
    attempt: int = 1  # more than 1 for a retry
    row: int = field(default=0, compare=False)  # where a file had it
    id: str = field(default="", compare=False)  # the file's own name for it, if any

    @property
    def skills(self) -> tuple[str, ...]:
        """What a model traces: questions that name no concept share a nameless one."""
        return self.concepts or ("",)


Predict = Callable[[Sequence[Response]], list[float]]
"""The chance of each response being right, from the same student's earlier ones alone."""
