"""The answers behind a figure, in words."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from learners.api.figures.scope import Scope
from learners.grading.submissions import Given
from learners.models import Answer, Enrolment
from textbook.formats import data
from textbook.models import Wording


class Line(NamedTuple):
    """One answer, in words."""

    at: datetime
    student: Enrolment
    question: str
    seen_before: bool
    attempt: int
    given: str
    score: float | None


def list_answers(
    scope: Scope,
    *,
    student: int | None = None,
    question: int | None = None,
    section: int | None = None,
    concept: str = "",
    item: str = "",
) -> QuerySet[Answer]:
    """The latest first. `item` is a question's name in an imported log."""
    given = {"enrolment": student, "question": question, "question__section": section}
    rows = scope.answers.filter(**{field: pk for field, pk in given.items() if pk is not None})
    if concept:
        rows = rows.filter(on_concept(scope, concept))
    if item:
        rows = rows.filter(question=None, item=item)
    return rows.order_by("-at", "-pk").prefetch_related(
        "enrolment__user", "question__wording", "wording"
    )


def spell_out(answers: QuerySet[Answer]) -> Iterator[Line]:
    """Without a model for each row, so that it is quick on a class's whole log."""
    asked = Coalesce("wording", "question__wording")
    fields = ("at", "enrolment", asked, "wording", "item", "view", "attempt", "given", "score")
    rows: list[Any] = list(answers.prefetch_related(None).values_list(*fields))
    students = Enrolment.objects.filter(pk__in={row[1] for row in rows}).select_related("user")
    wordings = Wording.objects.filter(pk__in={row[2] for row in rows})
    by_id, contents = students.in_bulk(), {row.pk: row.as_data() for row in wordings}
    for at, student, question, shown, item, view, attempt, given, score in rows:
        text = contents[question].text if question else item
        described = describe_given(contents[shown], given) if shown else ""
        yield Line(at, by_id[student], text, view > 1, attempt, described, score)


def on_concept(scope: Scope, key: str) -> Q:
    items = scope.needing.get(key, set())
    ours = Q(question__in=[item for item in items if isinstance(item, int)])
    logged = [item for item in items if isinstance(item, str)]
    return ours | Q(question=None, item__in=logged)


def name_question(answer: Answer) -> str:
    """As it was put to the student."""
    return str(answer.wording.text if answer.wording else answer.question or answer.item)


def describe_answer(answer: Answer) -> str:
    """Empty for an answer from a log, which only says whether it was right."""
    return describe_given(answer.wording.as_data(), answer.given) if answer.wording else ""


def describe_given(question: data.Question, given: Given) -> str:
    if question.kind == "matching":
        prompts = [option.text for option in question.options if option.text]
        return "; ".join(f"{a} → {b}" for a, b in zip(prompts, given, strict=False))
    if question.kind in ("short", "numeric", "open"):
        return "; ".join(given)
    return "; ".join(describe_option(question, index) for index in given)


def describe_option(question: data.Question, index: int) -> str:
    return question.options[index].text or f"Option {index + 1}"
