"""What a question sheet's columns hold, and which options a row's answer means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from textbook.errors import Refusal
from textbook.formats.banks.builder import MAX_QUESTIONS
from textbook.formats.banks.rich import Style
from textbook.formats.tables import Table, fold

MAX_COLUMNS = 1000

# What a column holds, by its folded name. The first pattern that fits counts.
_COLUMNS = {
    "question": r"question(?:text|stem)?s?|text|stem|prompt|front|frage|pregunta",
    "type": r"(?:question)?(?:type|kind)",
    "answer": r"(?:correct|right|model)?answer(?:s|\(s\))?|correct(?:option|choice|letter)?s?"
    r"|(?:answer)?key|solution|back|antwort|respuesta",
    "options": r"options|choices",
    "option": r"(?:option|choice|answer|response|alternative)(?:[a-z]|\d\d?)|a\d\d?|[a-l1-9]",
    "wrong": r"(?:wrong|incorrect|distractor)(?:answer|option)?(?:s|[a-z]|\d+)?",
    "feedback": r"feedback(?:[a-z]|\d\d?)",
    "explanation": r"explanation|(?:general)?feedback|rationale",
    "right": r"correctfeedback",
    "mistaken": r"incorrectfeedback",
    "partly": r"partiallycorrectfeedback",
    "hint": r"hints?\d?",
    "points": r"points?|(?:default)?(?:marks?|grade)",
    "tolerance": r"tolerance|margin",
    "name": r"(?:question)?(?:id|name|title)",
    "section": r"section",
    "image": r"image|picture",
    "alt": r"(?:image|picture)alt",
}


def is_header(names: list[str]) -> bool:
    roles = set(map(_role, set(names)))
    return "question" in roles and not roles.isdisjoint({"answer", "option", "options", "type"})


def _role(name: str) -> str:
    name = _bare(name)
    return next((role for role, names in _COLUMNS.items() if re.fullmatch(names, name)), "")


def _bare(name: str) -> str:
    """Without a remark in brackets, as in "Answer (A-D)", or punctuation."""
    return re.sub(r"\((?!s\)).*|[:*?.]", "", name)


@dataclass
class Row:
    place: str
    cells: dict[str, list[str]]  # by what their columns hold
    style: Style
    first: int  # the number of the first option
    habits: set[str]  # the ways in which this sheet's answers name an option
    unread: list[str]  # the headings of its filled cells that hold nothing known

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
    if len(table.header) > MAX_COLUMNS:
        raise Refusal(f"The sheet is over the limit of {MAX_COLUMNS:,} columns.")
    names = [fold(name) for name in table.header]
    is_plugin = "answer1" in names and "a" in names  # the Moodle CSV plugin's layout
    is_moodef = "a1" in names and "answer" in names
    columns = _columns(names, is_plugin, is_moodef)
    style: Style = "auto" if is_plugin or is_moodef else "plain"
    first = 0 if any(_role(name) == "option" and _label(name) == 0 for name in names) else 1
    for role in {"option", "feedback", "moodef"} & columns.keys():
        # Answers name an option by its label, wherever its column stands.
        by_label = {_label(names[at]): at for at in columns[role] if at is not None}
        if len(by_label) == len(columns[role]):
            columns[role] = [by_label.get(label) for label in range(first, max(by_label) + 1)]
    unknown = [at for at, name in enumerate(names) if not _role(name)]
    for count, (row, cells) in enumerate(table):
        if count >= MAX_QUESTIONS:
            raise Refusal(f"The bank is over the limit of {MAX_QUESTIONS:,} questions.")
        found = {role: ["" if i is None else cells[i] for i in at] for role, at in columns.items()}
        unread = [table.header[at][:40] for at in unknown if cells[at]]
        yield Row(table.place(row), found, style, first, {"label"} if is_plugin else set(), unread)


def _columns(names: list[str], is_plugin: bool, is_moodef: bool) -> dict[str, list[int | None]]:
    columns: dict[str, list[int | None]] = {}
    for at, name in enumerate(names):
        role = _role(name)
        if is_plugin and name in ("answer1", "answer2"):
            role = "answer"
        elif is_moodef and role == "option":
            role = "moodef"
        elif name == "question" and "text" in names:
            role = "name"
        if role:
            columns.setdefault(role, []).append(at)
    return columns


def _label(name: str) -> int:
    """2 for `optionb` and for `choice2`."""
    label = re.findall(r"\d+$|.$", _bare(name))[0]
    return int(label) if label.isdigit() else ascii_lowercase.index(label) + 1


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
        "number": (parts_of(answer, ",;| "), [str(i) for i in range(row.first, 27)]),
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
    meanings = [readings[way] for way in row.habits & readings.keys() or readings]
    if any(picks != meanings[0] for picks in meanings):
        raise Refusal(
            f"The answer “{row.answer[:40]}” is both an option's text and another's place. "
            "Write its letter and its text, as in “B) text”."
        )
    return meanings[0] if meanings else set()
