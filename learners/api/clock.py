"""Times as a course's own clock shows them."""

from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.dateformat import format as format_date

from learners.models import Course
from textbook.errors import Refusal

YEARS = range(2000, 2200)


@cache
def list_zones() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith("Etc/"))]


def check_zone(name: str) -> str:
    if name not in list_zones():
        raise Refusal(f"“{name}” is not a time zone. Name one such as America/New_York.")
    return name


def name_zone(course: Course) -> str:
    place = course.time_zone.rpartition("/")[2].replace("_", " ")
    return f"{place} time" if "/" in course.time_zone else place


def to_wall_time(course: Course, moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(course.time_zone)).replace(tzinfo=None)


def write_time(course: Course, moment: datetime) -> str:
    return f"{format_date(to_wall_time(course, moment), 'D j M Y, H:i')} {name_zone(course)}"


def check_year(day: date) -> None:
    if day.year not in YEARS:
        raise Refusal(f"Check the year: it must be from {YEARS[0]} to {YEARS[-1]}.")


def place_time(course: Course, typed: datetime) -> datetime:
    """The instant that a typed time means: on the course's clock, unless it has an offset."""
    check_year(typed)
    if typed.tzinfo:
        return typed.astimezone(UTC)
    zone = ZoneInfo(course.time_zone)
    before, after = (typed.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if before == after:
        return before
    when = f"{format_date(typed, 'H:i')} on {format_date(typed, 'j F Y')}"
    fault, way = ("does not exist", "forward") if before > after else ("happens twice", "back")
    raise Refusal(f"{when} {fault} in {name_zone(course)}: the clocks go {way}. Pick another time.")


def shift_time(course: Course, moment: datetime, days: timedelta) -> datetime:
    """The same time on the clock, whether or not summer time starts or ends in between."""
    return (moment.astimezone(ZoneInfo(course.time_zone)) + days).astimezone(UTC)
