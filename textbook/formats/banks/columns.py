"""What a question sheet's columns hold, and which options a row's answer means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from textbook.errors import Refusal
from textbook.formats.banks.builder import MAX_QUESTIONS
from textbook.formats.banks.rich import Style
from textbook.formats.tables import Table, fold

# What a column holds, by its folded name. The first pattern that fits counts.
_COLUMNS = {
    "question": r"question(?:text|stem)?s?|text|stem|prompt|front|frage|pregunta",
    "type": r"(?:question)?(?:type|kind)",
    "answer": r"(?:correct|right|model)?answer(?:s|\(s\))?|correct(?:option|choice|letter)?s?"
    r"|(?:answer)?key|solution|back|antwort|respuesta",
    "option": r"(?:option|choice|answer|response|alternative)(?:[a-z]|\d+)|[a-z]|[1-9]",
    "options": r"options|choices",
    "wrong": r"(?:wrong|incorrect|distractor)(?:answer|option)?(?:s|[a-z]|\d+)?",
    "feedback": r"feedback(?:[a-z]|\d+)",
    "explanation": r"explanation|(?:general)?feedback|rationale",
    "right": r"correctfeedback",
    "mistaken": r"incorrectfeedback",
    "tolerance": r"tolerance|margin",
    "name": r"(?:question)?(?:id|name|title)",
    "section": r"section",
    "image": r"image|picture",
    "alt": r"(?:image|picture)alt",
}


def is_header(names: list[str]) -> bool:
    roles = set(map(_role, names))
    return "question" in roles and not roles.isdisjoint({"answer", "option", "options", "type"})


def _role(name: str) -> str:
    name = re.sub(r"\((?!s\)).*|[:*?.]", "", name)
    return next((role for role, names in _COLUMNS.items() if re.fullmatch(names, name)), "")


@dataclass
class Row:
    place: str
    cells: dict[str, list[str]]  # by what their columns hold
    style: Style
    habits: set[str]  # the ways in which this sheet's answers name an option

    def __getitem__(self, role: str) -> str:
        return next(filter(None, self.cells.get(role, [])), "")

    @property
    def choices(self) -> list[str]:
        """By position, so with the empty ones."""
        joined = self["options"]
        return self.cells.get("option") or parts_of(
            joined, "|\n" if re.search(r"[|\n]", joined) else ";"
        )

    @property
    def answer(self) -> str:
        return ", ".join(filter(None, self.cells.get("answer", [])))


def read_rows(table: Table) -> list[Row]:
    rows = list(_rows(table))
    habits = {way for row in rows if len(ways := _readings(row)) == 1 for way in ways}
    for row in rows:
        row.habits = row.habits or habits
    return rows


def _rows(table: Table) -> Iterator[Row]:
    names = [fold(name) for name in table.header]
    roles = [_role(name) for name in names]
    style: Style = "plain"
    habits: set[str] = set()
    if "answer1" in names and "a" in names:  # the Moodle CSV plugin
        roles = [
            "answer" if n in ("answer1", "answer2") else r
            for n, r in zip(names, roles, strict=True)
        ]
        style, habits = "auto", {"label"}
    if "a1" in names and "answer" in names:
        roles = [
            "moodef" if re.fullmatch(r"a\d+", n) else r for n, r in zip(names, roles, strict=True)
        ]
    if "question" in names and "text" in names:  # then the first is an id
        roles[names.index("question")] = "name"
    for count, (row, cells) in enumerate(table):
        if count >= MAX_QUESTIONS:
            raise Refusal(f"The bank is over the limit of {MAX_QUESTIONS:,} questions.")
        by_role: dict[str, list[str]] = {}
        for role, cell in zip(roles, cells, strict=True):
            by_role.setdefault(role, []).append(cell)
        yield Row(table.place(row), by_role, style, habits)


def parts_of(text: str, separators: str) -> list[str]:
    return [part.strip() for part in re.split(f"[{separators}]", text) if part.strip()]


def _readings(row: Row) -> dict[str, set[int]]:
    """The options that the answer could mean: by their letters, their numbers or their text."""
    choices = [choice.casefold() for choice in row.choices[:26]]
    answer = row.answer.casefold()
    labels = re.findall(r"\w+", re.sub(r"\b(?:and|option|choice|answer)\b", "", answer))
    if len(labels) == 1 and list(labels[0]) == sorted(set(labels[0])) and row.answer.isupper():
        labels = list(labels[0])
    lettered = re.fullmatch(r"([a-z])[.)]\s*(.+)", answer)
    attempts = {
        "label": (
            [lettered[1]] if lettered and lettered[2] in choices else labels,
            list(ascii_lowercase),
        ),
        "number": (parts_of(answer, ",;| "), [str(i) for i in range(1, 27)]),
        "text": ([answer] if answer in choices else parts_of(answer, ",;|\n"), choices),
    }
    if row.answer in row.choices:  # options may differ in letter case alone
        attempts["text"] = ([row.answer], row.choices)
    return {
        way: {known.index(part) for part in parts}
        for way, (parts, known) in attempts.items()
        if parts and all(p and p in known and any(choices[known.index(p) :][:1]) for p in parts)
    }


def picked_options(row: Row) -> set[int]:
    """Where an answer can be read in two ways, it is read as the sheet's other answers are."""
    readings = _readings(row)
    meanings = [picks for way, picks in readings.items() if way in row.habits] or list(
        readings.values()
    )
    if any(picks != meanings[0] for picks in meanings):
        raise Refusal(
            f"The answer “{row.answer[:40]}” is both an option's text and another's place. "
            "Write its letter and its text, as in “B) text”."
        )
    return meanings[0] if meanings else set()
