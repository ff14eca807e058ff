from django.db import models

from learners.models.accounts import User
from textbook.models import Book, Chapter, Question


class Course(models.Model):
    """One class, reading one or more books."""

    slug = models.SlugField(max_length=100, unique=True)
    title = models.CharField(max_length=200)
    code = models.CharField(max_length=12, unique=True, help_text="Whoever knows it may join")
    books = models.ManyToManyField(Book, related_name="courses")
    left_out = models.ManyToManyField(
        Chapter, related_name="+", blank=True, help_text="The chapters that it does not teach"
    )
    withdrawn = models.ManyToManyField(
        Question, related_name="withdrawn_from", blank=True, help_text="Hidden until reviewed"
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    archived = models.BooleanField(default=False, help_text="It takes no more students or answers")
    revision = models.PositiveIntegerField(default=1, help_text="Counts calls for new shortlists")
    fitted_answers = models.PositiveIntegerField(default=0, help_text="At the last refit")

    class Meta:
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title


class Group(models.Model):
    """A named part of a class, such as one tutorial."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="groups", db_index=False)
    name = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_group_by_name")]

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    """One person in one course. Staff may answer too, but only students count in its figures."""

    class Role(models.TextChoices):
        STUDENT = "student"
        ASSISTANT = "assistant"
        INSTRUCTOR = "instructor"

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    student_id = models.TextField(blank=True, help_text="Their id in a roster or an imported log")
    groups = models.ManyToManyField(Group, related_name="members", blank=True)
    removed = models.BooleanField(default=False, help_text="Shut out; their answers are kept")
    joined_at = models.DateTimeField(auto_now_add=True)
    promoted_at = models.DateTimeField(null=True, blank=True, help_text="From student to staff")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_enrolment")]

    def __str__(self) -> str:
        return f"{self.user} in {self.course}"

    @property
    def is_staff(self) -> bool:
        return self.role != self.Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == self.Role.INSTRUCTOR
