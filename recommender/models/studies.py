import secrets
from hashlib import sha256

from django.db import models

from learners.models import Course


def make_seed() -> str:
    return secrets.token_hex(16)


class Study(models.Model):
    """One course's trial of two ranking methods, each served to a random half of its students."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="studies")
    first = models.CharField(max_length=30)
    second = models.CharField(max_length=30)
    seed = models.CharField(max_length=32, default=make_seed, editable=False)
    started_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["course"], condition=models.Q(ended_at=None), name="one_running_study"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first} against {self.second}"

    def assign(self, enrolment_id: int) -> str:
        """One toss for each pair of neighbouring ids, which keeps the halves close in size."""
        pair, place = divmod(enrolment_id, 2)
        toss = sha256(f"{self.seed}:{pair}".encode()).digest()[0]
        return (self.first, self.second)[(toss + place) % 2]
