"""A class list, from a learning platform's export, a spreadsheet or pasted text."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from learners.formats.pasted import EMAIL, first_last, split_people
from textbook.errors import Refusal
from textbook.formats.data import Skipped
from textbook.formats.limits import LIST_BYTES
from textbook.formats.markup import INVISIBLE
from textbook.formats.tables import NoHeader, Table, fold, read_lines, read_tables

MAX_STUDENTS = 20_000
MAX_NAME = 150

# Each field's column names, folded; where several are filled in, the earlier one counts.
_COLUMNS = {
    "first": "firstname givenname first forename vorname prénom nombre nome voornaam",
    "last": "lastname surname familyname last nachname nom nomdefamille apellidos apellido "
    "apellido(s) sobrenome cognome achternaam",
    "name": "fullname studentname name student sortablename displayname names students",
    "email": "email emailaddress studentemail mail emails emailadresse adressedecourriel courriel "
    "adresseemail correo correoelectrónico direccióndecorreo endereçodeemail",
    "id": "sisuserid sisid studentid studentnumber studentno studentno. idnumber matrikelnummer "
    "orgdefinedid sisloginid id userid",
    "login": "sisloginid loginid username login netid",
    "groups": "groups group group1 group2 group3 section sections gruppen grupos groupes",
    "role": "role roles role1",
}
_NAMES = {part: names.split() for part, names in _COLUMNS.items()}
_STAFF = re.compile(
    r"teach|instructor|professor|lecturer|\bta\b|manager|designer|observer|admin|grader|builder",
    re.IGNORECASE,
)
_GRADEBOOK_ROWS = {"points possible", "points", "date", "class average", "average", "total"}


@dataclass(frozen=True, slots=True)
class Student:
    """At least one of `name`, `email` and `id` is given."""

    name: str
    email: str = ""  # in lower case
    id: str = ""  # the student number, or failing that the login
    groups: tuple[str, ...] = ()


@dataclass(slots=True)
class Roster:
    students: list[Student] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


Entry = tuple[str, Student | str]  # a place, and who stands there or why nobody does


def read_roster(source: Path | bytes) -> Roster:
    entries, unread = _entries(source)
    roster = Roster(skipped=unread)
    places: dict[str, str] = {}
    for where, student in entries:
        if isinstance(student, str):
            roster.skipped.append(Skipped(where, student))
        elif why := _fault(student, places):
            roster.skipped.append(Skipped(where, why))
        else:
            roster.students.append(student)
            places.update((mark, where) for mark in (student.email, student.id) if mark)
        if len(roster.students) + len(roster.skipped) > MAX_STUDENTS:
            raise Refusal(f"The roster is over the limit of {MAX_STUDENTS:,} students.")
    if not roster.students:
        first = "".join(f" At {s.where or 'the start'}: {s.why}" for s in roster.skipped[:1])
        raise Refusal(f"No students were found. Give names or e-mail addresses.{first}")
    return roster


def _fault(student: Student, places: dict[str, str]) -> str:
    if not re.search(r"\w", student.name + student.email + student.id):
        return "It names no student."
    if student.email and not EMAIL.fullmatch(student.email):
        return f"“{student.email[:80]}” is not an e-mail address."
    if max(len(student.name), len(student.id)) > MAX_NAME:
        return f"“{student.name[:40]}…” is too long for a name or student number."
    for mark in (student.email, student.id):
        if mark in places:
            return f"“{mark}” is already on the list, at {places[mark]}."
    return ""


def _entries(source: Path | bytes) -> tuple[Iterator[Entry], list[Skipped]]:
    # A title such as "Students" looks like a header of one column, so that is tried last.
    for is_header in (_names_two_fields, _names_a_person):
        try:
            tables, unread = read_tables(source, is_header, limit=LIST_BYTES)
        except NoHeader:
            continue
        if len(tables[0].header) > 1:
            return (entry for table in tables for entry in _table_entries(table)), unread
    lines, unread = read_lines(source, LIST_BYTES)
    return _pasted_entries(lines), unread


def _columns(names: list[str]) -> dict[str, list[int]]:
    columns = {
        part: sorted(
            (i for i, n in enumerate(names) if n in known), key=lambda i: known.index(names[i])
        )
        for part, known in _NAMES.items()
    }
    # Forms and registrars word this heading freely, as in "University e-mail".
    columns["email"] = columns["email"] or [i for i, name in enumerate(names) if "email" in name]
    return columns


def _names_a_person(names: list[str]) -> bool:
    columns = _columns(names)
    named = any(columns[part] for part in ("first", "last", "name", "email", "login"))
    return named and not any("@" in name for name in names)


def _names_two_fields(names: list[str]) -> bool:
    return sum(map(bool, _columns(names).values())) > 1 and _names_a_person(names)


def _table_entries(table: Table) -> Iterator[Entry]:
    columns = _columns([fold(name) for name in table.header])
    for row, cells in table:
        filled = {part: [_tidy(cells[i]) for i in at if cells[i]] for part, at in columns.items()}
        groups = [name for cell in filled["groups"] for name in re.split(r", *| and ", cell)]
        fields = {part: values[0] if values else "" for part, values in filled.items()}
        yield table.place(row), _student(fields, groups, bool(columns["first"]))


def _tidy(cell: str) -> str:
    # Moodle writes a comma as `&#44`.
    return " ".join(INVISIBLE.sub("", html.unescape(cell) if "&#" in cell else cell).split())


def _student(fields: dict[str, str], groups: list[str], has_first_names: bool) -> Student | str:
    first, last, whole, login = (fields[part] for part in ("first", "last", "name", "login"))
    if first and last:
        name = f"{first} {last}"
    elif whole and (part := first or last) and part not in whole:  # as in "Vorname, Name"
        name = f"{first or whole} {last or whole}"
    else:
        name = first_last(whole) or first or last
    email = fields["email"] or (login if EMAIL.fullmatch(login) else "")
    number = fields["id"] or login
    is_label = name.casefold() in _GRADEBOOK_ROWS or (name and name == last and has_first_names)
    if is_label and not email and not number:
        return f"“{name}” is not a student."
    if name.casefold() == "test student" and not email:
        return "This is the platform's test student."
    if _STAFF.search(fields["role"]):
        return f"{name or email} has the role “{fields['role']}”."
    address = email.lower().removeprefix("mailto:")
    return Student(name, address, number, tuple(dict.fromkeys(filter(None, groups))))


def _pasted_entries(lines: list[str]) -> Iterator[Entry]:
    if sum(len(re.findall(r"[^,;]+", line)) for line in lines) > 5 * MAX_STUDENTS:
        raise Refusal(f"The roster is over the limit of {MAX_STUDENTS:,} students.")
    for line, person in split_people([INVISIBLE.sub("", line) for line in lines]):
        if isinstance(person, str):
            yield f"line {line}", person
        elif person.email or fold(person.name) not in _NAMES["name"] + _NAMES["email"]:
            yield f"line {line}", Student(*person)
