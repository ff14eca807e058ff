"""A log's times, as programs write them and as spreadsheets save them."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property, lru_cache

from dateutil import parser

from textbook.errors import Refusal
from textbook.formats.numbers import number
from textbook.formats.tables import Table

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_LAST_SECOND = 1e11  # a larger Unix time is in milliseconds
_SPREADSHEET_DAY = re.compile(r"[3-6]\d{4}([.,]\d+)?|\.?")  # from 1982 to 2091, or none
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_NUMBER = re.compile(r"[+-]?\d[\d,'’ \xa0\u202f]*(\.\d*)?(e\+?\d+)?", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+,? )?(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")
_CLOCK = re.compile(r"(?<![\d:])\d\d?(:\d\d| ?[ap]m\b).*?(?= \d{4}$|$)", re.IGNORECASE)
_COLON_MILLISECONDS = re.compile(r"(?<=:\d\d:\d\d):(?=\d{3})")


class Times:
    """Reads the times in these columns of one table, all in the same order of day and month."""

    def __init__(self, table: Table, columns: Sequence[int], datashop: bool = False) -> None:
        self.table, self.columns, self.datashop = table, columns, datashop

    def read(self, row: int, cells: list[str], zone: tzinfo = UTC) -> float | None:
        """Seconds since 1970, from the first of the columns that the row fills."""
        for column in self.columns:
            if (cell := cells[column]) in ("", "."):
                continue
            try:
                moment = self._moment(cell)
                return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
            except (ValueError, ArithmeticError):
                why = f"“{cell[:40]}” is not a date and time. Write it like 2025-03-14 09:30:00."
                self.table.refuse(row, column, why)
        return None

    def _moment(self, cell: str) -> datetime:
        if len(cell) > 100:
            raise ValueError(cell)
        if _NUMBER.fullmatch(cell):
            return self._counted(cell)
        try:
            return datetime.fromisoformat(cell)
        except ValueError:
            day_first = bool(_DAY_AND_MONTH.match(cell)) and self._day_first
            if not (clock := _CLOCK.search(cell)):
                return datetime.combine(_day(cell, day_first), time())
            day = _day(cell[: clock.start()].removesuffix("T") + cell[clock.end() :], day_first)
            return datetime.combine(day, _clock(clock[0]))

    def _counted(self, cell: str) -> datetime:
        try:
            count = number(cell)
        except Refusal as refusal:
            raise ValueError(cell) from refusal
        if self._counts_days:
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(count * 86_400))
        return EPOCH + timedelta(seconds=count if count < _LAST_SECOND else count / 1000)

    @cached_property
    def _counts_days(self) -> bool:
        """Whether a spreadsheet wrote its own numbers for the dates."""
        cells = (cells[column] for _, cells in self.table for column in self.columns)
        return all(map(_SPREADSHEET_DAY.fullmatch, cells))

    @cached_property
    def _day_first(self) -> bool:
        """What the file's dates show; failing that, what its format or its dots imply."""
        shown: dict[bool, str] = {}
        doubtful = None
        for row, cells in self.table:
            for column in self.columns:
                if not (found := _DAY_AND_MONTH.match(cell := cells[column])):
                    continue
                first, second = int(found[1]), int(found[3])
                if (first > 12) != (second > 12):
                    shown.setdefault(first > 12, f"“{cell}” in row {row}")
                elif first != second:
                    doubtful = doubtful or (row, column, found)
                if len(shown) == 2:
                    why = (
                        f"{shown[True]} has the day first, but {shown[False]} has the month first."
                    )
                    self.table.refuse(row, column, why)
        if shown or not doubtful:
            return True in shown
        row, column, found = doubtful
        if found[2] != "." and not self.datashop:
            why = f"“{found.string}” could have the day or the month first. Write the year first."
            self.table.refuse(row, column, why)
        return found[2] == "."


# dateutil is slow, but a log has few distinct days, and a day only so many seconds.
@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool) -> date:
    # dateutil takes whatever the text lacks from the default, so two defaults show a lack.
    one, other = (
        parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        raise ValueError(text)
    return one


@lru_cache(maxsize=86_400)
def _clock(text: str) -> time:
    return parser.parse(_COLON_MILLISECONDS.sub(".", text), tzinfos=_offset).timetz()


def _offset(name: str | None, seconds: int | None) -> int | None:
    if name and seconds is None:  # such as CST, which is three different zones
        raise ValueError(name)
    return seconds
