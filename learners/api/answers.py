"""The answer log."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from learners.grading import scores
from learners.grading.layout import Layout, lay_out
from learners.grading.submissions import Given
from learners.models import Answer, Enrolment
from textbook.models import Question, Wording
from textbook.prepared import prepared

ATTEMPTS = 2
REST = timedelta(hours=20)  # between views of a question; under a day, to suit a daily habit


def lay_out_wording(enrolment: Enrolment, wording: Wording) -> Layout:
    seed = salted_hmac("layout", f"{enrolment.pk}:{wording.pk}", algorithm="sha256").hexdigest()
    return lay_out(wording.as_data(), seed)


@prepared
def lock_answers(enrolment: Enrolment) -> QuerySet[Any]:
    """Until the transaction ends, nothing else writes this student's answers or mastery."""
    return (
        Enrolment.objects.select_for_update(no_key=True).filter(pk=enrolment.pk).values_list("pk")
    )


def list_attempts(enrolment: Enrolment, views: Mapping[int, int]) -> dict[int, list[Answer]]:
    """By question id, the student's attempts in the given view of it, in order."""
    attempts = defaultdict(list)
    for answer in list_answers(enrolment, list(views)):
        if answer.view == views[question := answer.question_id or 0]:
            attempts[question].append(answer)
    return attempts


@prepared
def list_answers(enrolment: Enrolment, question_ids: Sequence[int]) -> QuerySet[Answer]:
    answers = enrolment.answers.filter(question__in=question_ids).select_related("wording")
    return answers.order_by("question_id", "view", "attempt")


def number_next_attempt(attempts: list[Answer]) -> int:
    return attempts[-1].attempt + 1 if attempts else 1


def count_attempts_left(attempts: list[Answer]) -> int:
    """A right answer, or a written one, closes a question."""
    is_open = all(attempt.is_wrong for attempt in attempts)
    return max(0, ATTEMPTS + 1 - number_next_attempt(attempts)) if is_open else 0


def record_answer(
    enrolment: Enrolment,
    question: Question,
    wording: Wording,
    given: Given,
    view: int,
    attempt: int,
) -> Answer:
    return Answer.objects.create(
        enrolment=enrolment,
        question=question,
        wording=wording,
        given=given,
        view=view,
        attempt=attempt,
        score=scores.regrade(wording.as_data(), given, question.wording.as_data()),
        at=timezone.now(),
    )


def is_evidence(answer: Answer) -> bool:
    """Of mastery. A second attempt follows a hint, and an open answer has no score."""
    return answer.attempt == 1 and answer.score is not None


def list_evidence() -> QuerySet[Answer]:
    """Every answer that `is_evidence`."""
    return Answer.objects.filter(attempt=1, score__isnull=False)


def list_first_attempts() -> QuerySet[Answer]:
    """What says how hard a question is: the evidence, but for repeats of our own questions."""
    return list_evidence().filter(Q(view=1) | Q(question=None))


def regrade_answers(enrolment: Enrolment) -> None:
    """Brings the student's scores on reworded questions in line with the current keys."""
    answers = enrolment.answers.exclude(wording=F("question__wording")).exclude(wording=None)
    for answer in answers.select_related("wording", "question__wording"):
        assert answer.wording and answer.question
        current = answer.question.wording.as_data()
        score = scores.regrade(answer.wording.as_data(), answer.given, current)
        if score != answer.score:
            Answer.objects.filter(pk=answer.pk).update(score=score)
