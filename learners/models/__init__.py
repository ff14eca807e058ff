from learners.models import assignments, highlights  # noqa: F401
from learners.models.accounts import Token, User
from learners.models.answers import Answer, Fit, Mastery
from learners.models.courses import Course, Enrolment, Group
from learners.models.invitations import Invitation
from learners.models.reading import Report, Visit

__all__ = [
    "Answer",
    "Course",
    "Enrolment",
    "Fit",
    "Group",
    "Invitation",
    "Mastery",
    "Report",
    "Token",
    "User",
    "Visit",
]
