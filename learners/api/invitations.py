"""A course's roster, and each student's personal way in."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from learners.api import courses, members
from learners.formats.rosters import Student
from learners.models import Course, Enrolment, Invitation, User
from textbook.errors import Refusal
from textbook.pairing import Pairing
from textbook.rows import Rewrite


@transaction.atomic
def invite_students(course: Course, students: Sequence[Student]) -> list[Invitation]:
    """One invitation for each student, in order. Those who had one keep its link."""
    courses.check_open(course)
    pairing = Pairing(list(course.invitations.select_related("enrolment")), students)
    pairing.by_equal(lambda row: row.student_id, lambda new: new.id)
    pairing.by_equal(lambda row: row.email, lambda new: new.email)
    # A name alone makes two lines one student only where no id or address tells them apart.
    pairing.by_equal(
        lambda row: (row.name, row.student_id, row.email), lambda new: (new.name, "", "")
    )
    pairing.by_equal(lambda row: row.name, lambda new: not (new.id or new.email) and new.name)
    rewrite, invitations = Rewrite(Invitation), []
    for new, row in zip(students, pairing.matches, strict=True):
        details = {"name": new.name, "email": new.email, "student_id": new.id}
        values: dict[str, object] = {
            k: v for k, v in (details | {"groups": list(new.groups)}).items() if v
        }
        if row is None:
            values["key"] = secrets.token_urlsafe(18)
        elif new.email and new.email != row.email:
            values["sent_at"] = None
        invitations.append(rewrite.put(row, course_id=course.pk, **values))
        if row and row.enrolment:
            _copy_details(row, row.enrolment)
    rewrite.save()
    return invitations


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Enrolment:
    enrolment = courses.join_course(user, invitation.course)
    if enrolment.is_staff:
        raise Refusal("You teach this course, so this link stays free for the student.")
    if not Invitation.objects.filter(pk=invitation.pk, enrolment=None).update(enrolment=enrolment):
        raise Refusal("This link has been used. Log in, or ask your instructor for another.")
    _copy_details(invitation, enrolment)
    return enrolment


def _copy_details(invitation: Invitation, enrolment: Enrolment) -> None:
    if invitation.student_id:
        enrolment.student_id = invitation.student_id
        enrolment.save(update_fields=["student_id"])
    for name in invitation.groups:
        enrolment.groups.add(members.ensure_group(enrolment.course, name))
