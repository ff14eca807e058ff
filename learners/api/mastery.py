"""Stored mastery, and the parameters that trace it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from learners.models import Course, Enrolment, Fit, Mastery
from learners.tracing.bkt import Parameters
from learners.tracing.mastery import Level, State, Tracer, level, section_skill
from textbook.models import Section
from textbook.prepared import prepared

_COLUMNS = [f'"{name}"' for name in State._fields]
_STORE = f"""
    INSERT INTO {Mastery._meta.db_table} (enrolment_id, skill, {", ".join(_COLUMNS)})
    VALUES (%s, %s{", %s" * len(_COLUMNS)}) ON CONFLICT (enrolment_id, skill)
    DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)}
"""


def load_states(enrolment: Enrolment, skills: Collection[str] | None = None) -> dict[str, State]:
    rows = _list_states(enrolment) if skills is None else _find_states(enrolment, skills)
    return {skill: State(*state) for skill, *state in rows}


def _list_states(enrolment: Enrolment) -> QuerySet[Any]:
    return Mastery.objects.filter(enrolment=enrolment).values_list("skill", *State._fields)


@prepared
def _find_states(enrolment: Enrolment, skills: Collection[str]) -> QuerySet[Any]:
    return _list_states(enrolment).filter(skill__in=skills)


def load_section_levels(enrolment: Enrolment, sections: Iterable[Section]) -> dict[int, Level]:
    skills = {section.pk: section_skill(str(section.pk)) for section in sections}
    states, now = load_states(enrolment, skills.values()), timezone.now().timestamp()
    return {pk: level(states.get(skill), now) for pk, skill in skills.items()}


def store_states(enrolment: Enrolment, states: Mapping[str, State]) -> None:
    """In plain SQL, since `bulk_create` would double the time of a replay."""
    with connection.cursor() as cursor:
        cursor.executemany(_STORE, [(enrolment.pk, key, *state) for key, state in states.items()])


def replace_states(enrolment: Enrolment, states: Mapping[str, State]) -> None:
    stored = load_states(enrolment)
    if gone := stored.keys() - states.keys():
        Mastery.objects.filter(enrolment=enrolment, skill__in=gone).delete()
    store_states(enrolment, {k: state for k, state in states.items() if stored.get(k) != state})


def load_tracer(course: Course, skills: Collection[str] | None = None) -> Tracer:
    rows = _list_fits(course) if skills is None else _find_fits(course, ["", *skills])
    fitted = {skill: Parameters(**fit) for skill, fit in rows}
    return Tracer(fitted.pop(""), fitted) if "" in fitted else Tracer()


def _list_fits(course: Course) -> QuerySet[Any]:
    return Fit.objects.filter(course=course).values_list("skill", "parameters")


@prepared
def _find_fits(course: Course, skills: Collection[str]) -> QuerySet[Any]:
    return _list_fits(course).filter(skill__in=skills)


@transaction.atomic
def store_tracer(course: Course, tracer: Tracer) -> None:
    course.fits.all().delete()
    Fit.objects.bulk_create(
        Fit(course=course, skill=skill, parameters=asdict(parameters))
        for skill, parameters in {"": tracer.shared, **tracer.fitted}.items()
    )
