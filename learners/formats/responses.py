"""Response logs: DataShop's exports and the plain CSV, told apart by their headers."""

from dataclasses import dataclass
from pathlib import Path

from learners.formats import datashop, kcs, plain
from learners.formats.datashop import write_datashop
from learners.tracing.data import Response
from textbook.errors import Refusal
from textbook.formats.data import Skipped
from textbook.formats.tables import NoHeader, Table, fold, read_tables

__all__ = ["Log", "read_responses", "write_datashop"]

_LOG_COLUMNS = (
    "A log needs the columns student, question and correct; or, from DataShop, Anon Student Id, "
    "Problem Name, Step Name, and Outcome or First Attempt."
)
_NOT_A_TABLE = (
    "holds neither plain text nor a spreadsheet. If it is a log, it has NUL bytes or other "
    "damage: export it again, as CSV in UTF-8."
)
_KC_COLUMNS = "A KC-model file needs the columns Step ID, Problem Name and Step Name."


@dataclass(frozen=True, slots=True)
class Log:
    responses: list[Response]  # student by student, in time order, retries included
    skipped: list[Skipped]
    kc_models: tuple[str, ...] = ()  # those on offer
    kc_model: str | None = None  # the one that gave the concepts
    from_datashop: bool = False

    @property
    def first_attempts(self) -> list[Response]:
        """In DataShop's logs a question has a first attempt in each view of its problem."""
        return [response for response in self.responses if response.attempt == 1]

    @property
    def traced(self) -> list[Response]:
        """What experiments predict: DataShop's student-steps, or every row of a plain log."""
        return self.first_attempts if self.from_datashop else self.responses


def read_responses(
    source: Path | bytes, kc_model: str | None = None, kc_file: Path | bytes | None = None
) -> Log:
    """Read a log. A KC-model file, in `kc_file` or zipped with the log, replaces its concepts."""
    name = source.name if isinstance(source, Path) else "The file"
    (exports, plains, kc_tables), unread = _tables(source, name, _LOG_COLUMNS)
    if kc_file is not None:
        (*_, kc_tables), unused = _tables(kc_file, "The KC-model file", _KC_COLUMNS)
        unread += unused
        if not kc_tables:
            raise Refusal(_KC_COLUMNS)
    if exports and plains:
        raise Refusal(f"{name} holds both a DataShop export and a plain log. Give just one.")
    if not exports and not plains:
        raise Refusal(f"{name} is a KC model, and holds no answers. Give it along with a log.")

    chosen = kcs.choose(kc_tables or exports, kc_model or None)
    model = kcs.KcModel.read(kc_tables, chosen) if kc_tables else None
    if exports:
        responses, skipped = datashop.read(exports, chosen, model)
    else:
        responses, skipped = plain.read(plains, model), []
    if skipped and not responses:
        raise Refusal(f"{name} holds no answers. {skipped[0].where}: {skipped[0].why}")
    if model and not any(response.concepts for response in responses):
        raise Refusal(f"The KC model “{chosen}” gives a concept to none of this log's steps.")
    offered = kcs.offered(kc_tables or exports)
    return Log(responses, unread + skipped, offered, chosen, bool(exports))


def _tables(
    source: Path | bytes, name: str, needed: str
) -> tuple[list[list[Table]], list[Skipped]]:
    """The source's DataShop exports, plain logs and KC models; and whatever else it holds."""
    kinds = (datashop.is_header, plain.is_header, kcs.is_header)
    try:
        tables, skipped = read_tables(source, lambda names: any(kind(names) for kind in kinds))
    except NoHeader as refusal:
        if not refusal.legible:
            raise Refusal(f"{name} {_NOT_A_TABLE}") from None
        raise Refusal(f"{name} has no header row that can be used. {needed}") from None
    found: list[list[Table]] = [[] for _ in kinds]
    for table in tables:
        names = list(map(fold, table.header))
        found[[kind(names) for kind in kinds].index(True)].append(table)
    return found, skipped
