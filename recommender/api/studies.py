"""Randomised studies of two ranking methods."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from learners.api.figures.scope import Scope
from learners.models import Course
from learners.statistics.intervals import Interval, compare_shares
from recommender.api import rereading
from recommender.models.studies import Study
from recommender.ranking.recommend import METHODS
from textbook.errors import Refusal


@dataclass(frozen=True, slots=True)
class Arm:
    method: str
    assigned: int
    students: int  # those who have missed a concept and met it again
    answers: int
    success: float | None  # the mean of the students' own shares

    @property
    def title(self) -> str:
        return METHODS.get(self.method, self.method)


@dataclass(frozen=True, slots=True)
class Finding:
    study: Study
    arms: list[Arm]
    difference: Interval | None  # the first arm's success less the second's

    @property
    def winner(self) -> Arm | None:
        if self.difference is None or self.difference.low <= 0 <= self.difference.high:
            return None
        return self.arms[self.difference.value < 0]


def start_study(course: Course, first: str, second: str) -> Study:
    if first == second or not {first, second} <= METHODS.keys():
        raise Refusal(f"Choose two different methods from {', '.join(METHODS)}.")
    try:
        with transaction.atomic():
            return Study.objects.create(course=course, first=first, second=second)
    except IntegrityError:
        raise Refusal("A study is running already. End it before you start another.") from None


def end_study(study: Study) -> None:
    Study.objects.filter(pk=study.pk, ended_at=None).update(ended_at=timezone.now())
    study.refresh_from_db()


def assess_study(study: Study) -> Finding:
    """Students count by the method that they were assigned, whether or not they opened a card."""
    scope = Scope(study.course)
    during = Q(at__range=(study.started_at, study.ended_at or timezone.now()))
    scores: dict[str, list[list[float]]] = {study.first: [], study.second: []}
    for student, sequels in rereading.follow_misses(scope, during, opened={}):
        if theirs := [score for _, score in sequels]:
            scores[study.assign(student)].append(theirs)
    assigned = Counter(
        study.assign(student.pk)
        for student in scope.students
        if not study.ended_at or student.joined_at <= study.ended_at
    )
    shares = {method: list(map(fmean, theirs)) for method, theirs in scores.items()}
    arms = [
        Arm(
            method,
            assigned[method],
            len(theirs),
            sum(map(len, scores[method])),
            fmean(theirs) if theirs else None,
        )
        for method, theirs in shares.items()
    ]
    return Finding(study, arms, compare_shares(shares[study.first], shares[study.second]))
