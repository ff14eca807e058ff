from learners.models.accounts import Token, User
from learners.models.answers import Answer, Fit, Mastery
from learners.models.courses import Course, Enrolment

__all__ = ["Answer", "Course", "Enrolment", "Fit", "Mastery", "Token", "User"]
