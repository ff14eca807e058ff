"""The answers behind a figure, in words."""

from django.db.models import Q, QuerySet

from learners.api.figures.scope import Scope
from learners.grading.submissions import Given
from learners.models import Answer
from textbook.formats import data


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
