from django.db import models

from learners.models import Enrolment


class Review(models.Model):
    """One student's latest review session on one part of the course."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="reviews", db_index=False)
    focus = models.CharField(max_length=50, blank=True, help_text="Blank for all they have read")
    title = models.TextField()
    questions = models.JSONField(help_text="Each one's id and view, in order")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "focus"], name="one_review")]

    def __str__(self) -> str:
        return self.title
