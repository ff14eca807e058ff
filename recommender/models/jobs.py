from django.db import models

from learners.models import User


class Job(models.Model):
    """One piece of background work. This row is the truth; the broker only wakes a worker."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    function = models.TextField(help_text="Its dotted name")
    arguments = models.JSONField(default=dict)
    subject = models.CharField(max_length=100, db_index=True, help_text="The row it works on")
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="jobs")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    starts = models.PositiveIntegerField(default=0)
    step = models.TextField(blank=True)
    done = models.FloatField(default=0, help_text="The share of the step")
    error = models.TextField(blank=True)
    result = models.JSONField(null=True, blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.function} on {self.subject}"

    @property
    def is_pending(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)
