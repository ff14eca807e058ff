from django.db import models

from learners.models import Answer, Course
from textbook.models import Passage, Question, Section


class Shortlist(models.Model):
    """All that answering one question in one course takes, worked out ahead of time."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="shortlists", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    evidence = models.JSONField(help_text="The `Evidence` of an answer, but for its score and time")
    candidates = models.JSONField(help_text="The `Candidates` that each student's list comes from")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "question"], name="one_shortlist")]

    def __str__(self) -> str:
        return f"Shortlist of question {self.question_id}"


class Pin(models.Model):
    """An instructor's word that a section always comes first for a question, or never appears."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="pins", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    section = models.ForeignKey(Section, models.CASCADE, related_name="+")
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["course", "question", "section"], name="one_pin")
        ]

    def __str__(self) -> str:
        return f"Section {self.section_id} for question {self.question_id}"


class Recommendation(models.Model):
    """One card that one wrong answer got, as it was shown."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="recommendations")
    position = models.PositiveSmallIntegerField()
    section = models.ForeignKey(Section, models.CASCADE, related_name="+")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    snippet = models.TextField(blank=True)
    concepts = models.JSONField(help_text="Their names")
    reason = models.JSONField(help_text="A sentence in parts; those at odd indexes name concepts")
    score = models.FloatField()
    method = models.CharField(max_length=30)
    opened_at = models.DateTimeField(null=True, blank=True)
    helpful = models.BooleanField(null=True, blank=True, help_text="The student's own word")

    class Meta:
        ordering = ["answer_id", "position"]

    def __str__(self) -> str:
        return "".join(self.reason)
