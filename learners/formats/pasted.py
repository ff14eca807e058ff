"""People in a list with no header, as it is typed or pasted from a mail program or spreadsheet."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

EMAIL = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@(?:[\w-]{1,63}\.){1,8}[\w-]{2,63}")

_NUMBER = re.compile(r"[A-Za-z]{0,6}\d[\w-]*")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|ph\.?d)\.?", re.IGNORECASE)
_BULLET = re.compile(r"(?:\d{1,4}[.)]|[-*•])\s+")


class Person(NamedTuple):
    name: str = ""
    email: str = ""
    id: str = ""
    groups: tuple[str, ...] = ()


def first_last(name: str) -> str:
    """`King, Jr., Martin` becomes `Martin King, Jr.`; a name already in that order stays."""
    last, *first = _cells(name, ",") or [""]
    return " ".join([*first, last])


def split_people(lines: list[str]) -> Iterator[tuple[int, Person | str]]:
    """Each person, or why a line holds none, with the number of the line."""
    filled = {n: line for n, line in enumerate(lines, 1) if line.strip(" \t,;")}
    rows = [_row(line, alone=len(filled) == 1) for line in filled.values()]
    start = next((i for i, row in enumerate(rows) if row), len(rows))
    tabular = len(rows) - start > start and all(rows[start:])
    pairs = [_cells(line, ",") for line in filled.values() if "@" not in line and ";" not in line]
    inverted = any(map(_is_last_first, pairs))
    for i, (number, line) in enumerate(filled.items()):
        if row := rows[i]:
            yield number, row
        elif (tabular and "@" not in line) or line.rstrip().endswith(":"):
            yield number, f"“{line.strip()[:60]}” looks like a heading."
        else:
            yield from ((number, person) for person in _list(line, inverted))


def _cells(text: str, separator: str) -> list[str]:
    """The parts between separators that are not in quotation marks."""
    cells: list[str] = []
    for part in re.findall(rf'(?:"[^"]{{0,200}}"|[^{separator}])+', text):
        cell = " ".join(part.split())
        if cells and len(cells[-1]) < 100 and _SUFFIX.fullmatch(cell.partition("<")[0].strip()):
            cells[-1] += f", {cell}"
        elif cell:
            cells.append(cell)
    return cells


def _is_last_first(cells: list[str]) -> bool:
    names = [_without_address(cell).partition(",")[0] for cell in cells]
    if len(cells) != 2 or "@" in cells[0] or '"' in cells[0] + cells[1] or not all(names):
        return False
    return any(" " not in name for name in names)


def _without_address(text: str) -> str:
    if "@" in text:
        text = " ".join(word for word in text.replace("<", " <").split() if "@" not in word)
    return text.strip(' "-–:')


def _person(text: str) -> Person:
    addresses = [word for word in text.replace("<", " <").split() if "@" in word]
    address = "".join(addresses[:1]).strip("<>()[]\"'.").lower().removeprefix("mailto:")
    return Person(first_last(_without_address(text)), address)


def _row(line: str, alone: bool) -> Person | None:
    """The one person whose name, address and number are the cells of this line, if so they are."""
    separator = next((each for each in "\t;" if each in line), ",")
    cells = [cell.strip('"') for cell in _cells(line, separator)]
    addresses = [cell for cell in cells if "@" in cell]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
    words = [cell for cell in cells if "@" not in cell and not _NUMBER.fullmatch(cell)]
    if not 1 < len(cells) < 200 or len(addresses) > 1 or any(" " in cell for cell in addresses):
        return None
    if separator != "\t" and not (addresses or numbers):
        return None
    if alone and separator != "\t" and sum(" " in cell for cell in words) > 1:
        return None
    # Words that follow both a name and an address are groups.
    before = takewhile(lambda cell: "@" not in cell, cells)
    names = ([cell for cell in before if cell not in numbers] or words)[:2]
    written = ", ".join(names)
    name = first_last(written) if written in line else " ".join(names)
    address = _person(addresses[0]).email if addresses else ""
    return Person(name, address, max(numbers, key=len, default=""), tuple(words[len(names) :]))


def _list(line: str, inverted: bool) -> Iterator[Person]:
    line = line.strip()
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    people = [_person(entry) for entry in _entries(line, inverted)]
    names, addresses = people[::2], people[1::2]
    alternating = len(names) == len(addresses) and not any(
        name.email or address.name for name, address in zip(names, addresses, strict=True)
    )
    if alternating:
        people = [Person(n.name, a.email) for n, a in zip(names, addresses, strict=True)]
    for person in people:
        is_number = _NUMBER.fullmatch(person.name) and not person.email
        if any(person):
            yield Person(id=person.name) if is_number else person


def _entries(line: str, inverted: bool) -> Iterator[str]:
    for part in _cells(line, ";\t"):
        cells = _cells(part, ",")
        is_pair = len(cells) == 2 and "@" not in part and (inverted or ";" in line)
        if is_pair or _is_last_first(cells):
            cells = [part]
        while cells:  # as in "Byron, Ada <ada@example.edu>, Turing, Alan <alan@example.edu>"
            taken = 2 if "<" in "".join(cells[1:2]) and _is_last_first(cells[:2]) else 1
            yield from _by_address(", ".join(cells[:taken]))
            del cells[:taken]


def _by_address(cell: str) -> Iterator[str]:
    """Splits after each address, since spaces alone may set several apart."""
    if cell.count("@") < 2:
        yield cell
        return
    words: list[str] = []
    for word in cell.split():
        words.append(word)
        if "@" in word:
            yield " ".join(words)
            words = []
    if words:
        yield " ".join(words)
