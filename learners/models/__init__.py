from learners.models.accounts import Guess, Token, User
from learners.models.answers import Answer, Fit, Mastery
from learners.models.assignments import Assignment, Extension
from learners.models.courses import Course, Enrolment, Group
from learners.models.highlights import Highlight
from learners.models.invitations import Invitation
from learners.models.reading import Report, Visit

__all__ = [
    "Answer",
    "Assignment",
    "Course",
    "Enrolment",
    "Extension",
    "Fit",
    "Group",
    "Guess",
    "Highlight",
    "Invitation",
    "Mastery",
    "Report",
    "Token",
    "User",
    "Visit",
]
