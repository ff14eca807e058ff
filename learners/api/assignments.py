"""What a course's students must do, and by when."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from learners.models import Assignment, Course, Enrolment, Extension


def list_assigned_question_ids(course: Course) -> set[int]:
    ids = course.assignments.filter(questions__isnull=False).values_list("questions", flat=True)
    return set(ids.order_by())


def list_own_assignments(enrolment: Enrolment) -> QuerySet[Assignment]:
    """Each has `own_due_at`, which allows for this student's extension."""
    extended = Extension.objects.filter(assignment=OuterRef("pk"), enrolment=enrolment)
    due = Greatest("due_at", Coalesce(Subquery(extended.values("due_at")), "due_at"))
    rows = Assignment.objects.filter(course=enrolment.course_id).annotate(own_due_at=due)
    return rows.order_by("own_due_at", "pk")


def find_seals(enrolment: Enrolment, question_ids: Collection[int]) -> dict[int, datetime]:
    """Until when the keys of these questions are kept from this student, by question id."""
    if enrolment.is_staff or not question_ids:
        return {}
    rows = list_own_assignments(enrolment).filter(
        questions__in=question_ids, own_due_at__gt=timezone.now()
    )
    return dict(rows.values_list("questions", "own_due_at"))  # the latest comes last, and wins
