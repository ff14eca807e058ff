from django.db import models

from learners.models.courses import Course, Enrolment
from textbook.models import Question, Section


class Assignment(models.Model):
    """Sections to read and questions to answer by a due date. It stores no grades."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    due_at = models.DateTimeField()
    sections = models.ManyToManyField(Section, related_name="assignments", blank=True)
    questions = models.ManyToManyField(Question, related_name="assignments", blank=True)
    reading_points = models.PositiveSmallIntegerField(default=1, help_text="For each section")
    second_credit = models.PositiveSmallIntegerField(default=50, help_text="In percent")
    late_credit = models.PositiveSmallIntegerField(default=0, help_text="In percent")

    class Meta:
        ordering = ["due_at", "pk"]

    def __str__(self) -> str:
        return self.title


class Extension(models.Model):
    """One student's own due date. It never makes an assignment due sooner."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="extensions", db_index=False
    )
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_extension")
        ]

    def __str__(self) -> str:
        return f"{self.assignment} for {self.enrolment}"
