"""All that the site holds about one person. The download and the erasure follow the same foreign
keys, so a new table that hangs from a user is covered by both."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import CASCADE, ManyToOneRel, Model

from learners.api.figures.log import describe_answer, name_question
from learners.models import Answer, Course, Enrolment, User
from textbook.errors import Refusal

_WITHHELD = {"password", "digest", "key", "given"}  # secrets; `given` would tell an answer key
_NAMED = {"course", "section", "group"}  # rows of others, worth more by name than by id


def list_personal_tables(
    model: type[Model] = User, path: str = "pk"
) -> Iterator[tuple[type[Model], str]]:
    """Each table whose rows belong to a user, with the lookup that leads to that user's id."""
    yield model, path
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is CASCADE:
            yield from list_personal_tables(link.field.model, f"{link.field.name}__{path}")


def collect_data(user: User) -> dict[str, list[dict[str, Any]]]:
    tables: dict[str, list[dict[str, Any]]] = {}
    for model, path in list_personal_tables():
        fields = [f for f in model._meta.concrete_fields if f.name not in _WITHHELD]
        named = [field.name for field in fields if field.name in _NAMED and field.is_relation]
        joined = [*named, *(["wording"] if model is Answer else [])]
        rows = model._default_manager.filter(**{path: user.pk}).prefetch_related(*joined)
        tables.setdefault(model._meta.model_name or "", []).extend(
            {field.attname: getattr(row, field.attname) for field in fields}
            | {name: str(getattr(row, name)) for name in named}
            | _in_words(row)
            for row in rows
        )
    return tables


def _in_words(row: Model) -> dict[str, str]:
    if not isinstance(row, Answer):
        return {}
    return {"question": name_question(row), "answer": describe_answer(row)}


@transaction.atomic
def erase_account(user: User) -> None:
    if user.is_administrator:
        raise Refusal("The site needs its administrator, so this account cannot be erased.")
    teachers = Enrolment.objects.filter(role=Enrolment.Role.INSTRUCTOR, removed=False)
    alone = Course.objects.filter(enrolments__in=teachers.filter(user=user), archived=False)
    if course := alone.exclude(enrolments__in=teachers.exclude(user=user)).first():
        raise Refusal(f"You alone teach {course}. Hand it over or archive it first.")
    user.delete()


def erase_logged_student(student: Enrolment) -> None:
    """For their instructor, as one who came from a log cannot log in to do it."""
    if not student.user.is_from_log:
        raise Refusal(f"{student.user} did not come from a log. They can erase their own account.")
    if not student.removed:
        raise Refusal(f"Remove {student.user} from the course first.")
    student.user.delete()
