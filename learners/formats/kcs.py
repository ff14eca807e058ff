"""DataShop's steps, and its KC models: ways of saying which concepts each step needs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from sys import intern
from typing import Self
from unicodedata import normalize

from learners.formats.cells import clean, read_name, split_concepts
from textbook.errors import Refusal
from textbook.formats.tables import Table, fold

_KC = re.compile(r"(?:kc|kc[ _]?model|knowledge[ _]?component)[ _]*\((.*)\)", re.IGNORECASE)
_LEVEL = re.compile(r"level[ _]*\((.*)\)", re.IGNORECASE)
_USUAL = {"default", "original"}
_GENERATED = {"singlekc", "uniquestep"}


class Steps:
    """Reads which step a row of a DataShop file is about."""

    def __init__(self, table: Table, kc_model: str | None) -> None:
        self.table = table
        self.problem, self.step = (table.columns(name)[0] for name in ("problemname", "stepname"))
        self.kcs = _kc_columns(table).get(kc_model or "", [])
        levels = [(found[1], c) for c, n in enumerate(table.header) if (found := _LEVEL.match(n))]
        self.levels = levels or [("", c) for c in table.columns("problemhierarchy")]
        self._split, self._letters = cache(split_concepts), cache(_letters)

    def question(self, row: int, cells: list[str]) -> str:
        problem, step = read_name(self.table, row, self.problem, cells), clean(cells[self.step])
        return problem if step == problem else intern(f"{problem} / {step}")

    def unit(self, cells: list[str]) -> str:
        """The problem's place in the curriculum, spelled alike for every kind of file."""
        return self._letters("".join([kind + cells[c] for kind, c in self.levels if cells[c]]))

    def concepts(self, cells: list[str]) -> tuple[str, ...]:
        return self._split("~~".join([cells[column] for column in self.kcs]))


@dataclass(frozen=True, slots=True)
class KcModel:
    """One model from a KC-model file: by question and unit, the concepts."""

    concepts: Mapping[str, Mapping[str, tuple[str, ...]]]

    @classmethod
    def read(cls, tables: Sequence[Table], name: str | None) -> Self:
        concepts: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
        for table in tables:
            steps = Steps(table, name)
            for row, cells in table:
                concepts[steps.question(row, cells)][steps.unit(cells)] = steps.concepts(cells)
        return cls(dict(concepts))

    def of(self, question: str, unit: str = "") -> tuple[str, ...]:
        """Problems of the same name are told apart by their unit, where it is one of the file's."""
        units = self.concepts.get(question, {})
        if unit in units:
            return units[unit]
        return tuple(dict.fromkeys(concept for concepts in units.values() for concept in concepts))


def is_header(names: list[str]) -> bool:
    return {"stepid", "problemname", "stepname"} <= set(names) and "anonstudentid" not in names


def offered(tables: Sequence[Table]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for table in tables for name in _kc_columns(table)))


def choose(tables: Sequence[Table], wanted: str | None) -> str | None:
    """The wanted model; by default DataShop's own, else the first that has several real KCs."""
    names = offered(tables)
    if wanted is None:
        real = [name for name in names if fold(name) not in _GENERATED]
        real.sort(key=lambda name: fold(name) not in _USUAL)
        fit = (name for least in (2, 1) for name in real if _has_kcs(tables, name, least))
        return next(fit, next(iter(names), None))
    if matches := [n for n in names if n == wanted] or [
        n for n in names if fold(n) == fold(wanted)
    ]:
        return matches[0]
    raise Refusal(f"There is no KC model “{wanted}”. The file has: {', '.join(names) or 'none'}.")


def _has_kcs(tables: Sequence[Table], name: str, least: int) -> bool:
    found: set[str] = set()
    for table in tables:
        steps = Steps(table, name)
        for _, cells in table:
            found.update(steps.concepts(cells))
            if len(found) >= least:
                return True
    return False


def _kc_columns(table: Table) -> dict[str, list[int]]:
    columns = defaultdict(list)
    for column, name in enumerate(table.header):
        if found := _KC.fullmatch(normalize("NFKC", name)):
            columns[found[1].strip()].append(column)
    return columns


def _letters(text: str) -> str:
    return re.sub(r"[\s(),]+", "", text).casefold()
