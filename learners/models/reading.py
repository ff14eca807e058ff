from django.db import models

from learners.models.courses import Enrolment
from textbook.models import Passage, Question, Section


class Visit(models.Model):
    """How far one student has got in one section. Reading is never evidence of mastery."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="visits", db_index=False)
    section = models.ForeignKey(Section, models.CASCADE, related_name="+")
    passage = models.ForeignKey(
        Passage, models.SET_NULL, null=True, blank=True, related_name="+", help_text="To resume at"
    )
    at = models.DateTimeField(help_text="The last time that they read in it")
    finished_at = models.DateTimeField(null=True, blank=True, help_text="First reached its end")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "section"], name="one_visit")]

    def __str__(self) -> str:
        return f"Visit to section {self.section_id}"


class Report(models.Model):
    """One student's word that a question is bad."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="reports", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="reports")
    text = models.TextField(blank=True)
    at = models.DateTimeField(auto_now=True)
    settled = models.BooleanField(default=False, help_text="An instructor has looked into it")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "question"], name="one_report")]

    def __str__(self) -> str:
        return self.text
