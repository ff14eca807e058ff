from django.db import models

from learners.models.courses import Course, Enrolment
from textbook.models import Question, Wording


class Answer(models.Model):
    """One attempt at one question: a line of the answer log. Only its score ever changes.

    An answer from another system's log has no wording, so its score stays as logged. Where the
    log's question is none of ours, `item` and `concepts` say what is known of it.
    """

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="answers")
    question = models.ForeignKey(
        Question, models.PROTECT, null=True, blank=True, related_name="answers"
    )
    wording = models.ForeignKey(Wording, models.PROTECT, null=True, blank=True, related_name="+")
    item = models.TextField(blank=True)
    concepts = models.JSONField(default=list, blank=True)
    view = models.PositiveIntegerField(default=1, help_text="Reviews and logs ask again")
    attempt = models.PositiveIntegerField()
    given = models.JSONField(default=list, help_text="See `learners.grading.submissions`")
    score = models.FloatField(null=True, blank=True, help_text="None for an open question")
    at = models.DateTimeField()

    class Meta:
        ordering = ["at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["enrolment", "question", "view", "attempt"], name="one_answer_per_attempt"
            )
        ]
        indexes = [
            models.Index(
                fields=["enrolment", "attempt", "score", "question", "at", "view"],
                name="class_figures",
            )
        ]

    def __str__(self) -> str:
        return f"Attempt {self.attempt} at question {self.question_id or self.item}"

    @property
    def is_right(self) -> bool:
        return self.score == 1

    @property
    def is_wrong(self) -> bool:
        return self.score is not None and self.score < 1


class Mastery(models.Model):
    """One student's `State` on one skill. A cache: replaying their answers rebuilds it exactly."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="mastery", db_index=False)
    skill = models.TextField(help_text="A concept's key, or a section's `section_skill`")
    known = models.FloatField()
    answers = models.PositiveIntegerField()
    right = models.FloatField()
    at = models.FloatField()
    support = models.FloatField()
    sole = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["enrolment", "skill"], name="one_state_per_skill")
        ]

    def __str__(self) -> str:
        return self.skill


class Fit(models.Model):
    """The tracing parameters fitted in one course for one skill, or for all others if blank."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="fits", db_index=False)
    skill = models.TextField(blank=True)
    parameters = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "skill"], name="one_fit_per_skill")
        ]

    def __str__(self) -> str:
        return self.skill
