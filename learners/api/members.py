"""An instructor's changes to who is in a course, in which role and in which group."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from learners.models import Course, Enrolment, Group
from textbook.errors import Refusal

LONGEST_GROUP_NAME = 100
WHO = ("Name", "Username", "Student id")


def list_members(course: Course) -> QuerySet[Enrolment]:
    """Students and staff, with those who were removed."""
    rows = course.enrolments.select_related("user").prefetch_related("groups")
    return rows.order_by("user__name", "pk")


def search_students(course: Course, words: str, group: Group | None) -> QuerySet[Enrolment]:
    rows = list_members(course).filter(role=Enrolment.Role.STUDENT, removed=False)
    if words := words.replace("\0", "").strip():
        named = Q(user__name__icontains=words) | Q(user__username__icontains=words)
        rows = rows.filter(named | Q(student_id__icontains=words))
    return rows.filter(groups=group) if group else rows


def identify(student: Enrolment) -> list[str]:
    """The cells under `WHO`, the same in every table so that downloads can be joined."""
    return [student.user.name, student.user.username, student.student_id]


def tabulate_students(students: QuerySet[Enrolment]) -> tuple[list[str], list[list[str]]]:
    rows = [[*identify(s), "; ".join(g.name for g in s.groups.all())] for s in students]
    return [*WHO, "Groups"], rows


@transaction.atomic
def set_role(course: Course, members: Sequence[Enrolment], role: str) -> None:
    """Staff come from among those who have joined, so nobody learns who else has an account."""
    if role not in Enrolment.Role.values:
        raise Refusal("Choose a role: student, assistant or instructor.")
    _lock(course)
    for member in members:
        if not member.is_staff and role != member.role:
            if not member.user.has_usable_password():
                raise Refusal(f"{member.user} has no log-in, and so cannot teach.")
            member.promoted_at = timezone.now()
        member.role = role
        member.save(update_fields=["role", "promoted_at"])
    _check_taught(course)


@transaction.atomic
def set_removed(course: Course, members: Sequence[Enrolment], removed: bool) -> None:
    _lock(course)
    course.enrolments.filter(pk__in=[member.pk for member in members]).update(removed=removed)
    _check_taught(course)


def _lock(course: Course) -> None:
    """Or two instructors could each remove the other at once."""
    list(Course.objects.select_for_update(no_key=True).filter(pk=course.pk).values_list("pk"))


def _check_taught(course: Course) -> None:
    if not course.enrolments.filter(role=Enrolment.Role.INSTRUCTOR, removed=False).exists():
        raise Refusal("A course needs an instructor. Make someone else one first.")


def list_groups(course: Course) -> QuerySet[Group]:
    """Each has `size`, its number of students."""
    counted = Q(members__removed=False, members__role=Enrolment.Role.STUDENT)
    return course.groups.annotate(size=Count("members", filter=counted)).order_by("name")


def ensure_group(course: Course, name: str) -> Group:
    """The group of that name in any letter case or spacing, made if there is none."""
    name = _tidy(name)
    return _find_namesake(course, name) or course.groups.get_or_create(name=name)[0]


def get_group(course: Course, name: str) -> Group:
    if group := _find_namesake(course, _tidy(name)):
        return group
    raise Refusal(f"There is no group called “{name}”.")


def rename_group(group: Group, name: str) -> None:
    name = _tidy(name)
    if _find_namesake(group.course, name) not in (None, group):
        raise Refusal(f"There is already a group called “{name}”.")
    group.name = name
    group.save(update_fields=["name"])


def _find_namesake(course: Course, name: str) -> Group | None:
    return next((g for g in course.groups.all() if g.name.casefold() == name.casefold()), None)


def _tidy(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not 0 < len(name) <= LONGEST_GROUP_NAME:
        raise Refusal(f"Give the group a name of up to {LONGEST_GROUP_NAME} characters.")
    return name
