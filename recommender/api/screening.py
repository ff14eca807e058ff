"""Withdrawing the generated questions that strong students miss."""

from collections import defaultdict

from django.db.models import Count, F, Sum

from learners.api import answers, courses, reports
from learners.models import Course
from learners.statistics.intervals import chance_of_at_most
from textbook.models import Question
from textbook.progress import Progress, silent

STRONG, FEWEST_ANSWERS = 0.8, 10  # a strong student's mean score, on so many other questions
HARD_BUT_FAIR, HARD_BUT_FAIR_TYPED = 0.6, 0.4  # their chance on the hardest sound question
BEYOND_CHANCE = 0.002


def withdraw_missed_questions(course_id: int, progress: Progress = silent) -> int:
    """Withdraws those on which strong students do worse than bad luck on a hard one explains."""
    course = Course.objects.get(pk=course_id)
    students = courses.list_students(course)
    first = answers.list_first_attempts().filter(enrolment__in=students).order_by()
    totals = first.values_list("enrolment").annotate(count=Count("pk"), right=Sum("score"))
    records = {student: (count, right) for student, count, right in totals}
    current = first.filter(question__origin=Question.Origin.GENERATED)
    current = current.filter(wording=F("question__wording"))
    passes = defaultdict(list)
    for student, question, kind, score in current.values_list(
        "enrolment", "question", "wording__kind", "score"
    ):
        count, right = records.get(student, (0, 0.0))
        assert score is not None
        if count > FEWEST_ANSWERS and right - score >= STRONG * (count - 1):
            passes[question, kind].append(score >= 0.5)
    missed = [question for (question, kind), got in passes.items() if _is_missed(got, kind)]
    return reports.withdraw_questions(course, missed)


def _is_missed(passes: list[bool], kind: str) -> bool:
    fair = HARD_BUT_FAIR_TYPED if kind == "short" else HARD_BUT_FAIR
    return chance_of_at_most(sum(passes), len(passes), fair) < BEYOND_CHANCE
