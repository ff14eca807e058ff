from django.db import models

from learners.models.courses import Course, Enrolment


class Invitation(models.Model):
    """One line of a course's roster, with the personal link that lets that student in once."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="invitations")
    name = models.TextField(blank=True)
    email = models.TextField(blank=True)
    student_id = models.TextField(blank=True)
    groups = models.JSONField(default=list, help_text="Their names")
    key = models.CharField(max_length=40, unique=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    enrolment = models.ForeignKey(
        Enrolment, models.CASCADE, null=True, blank=True, related_name="invitations"
    )

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name or self.email
