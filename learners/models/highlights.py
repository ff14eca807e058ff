from django.db import models

from learners.models.courses import Enrolment
from textbook.models import Passage, Section


class Highlight(models.Model):
    """Words that one student marked, with their private note; or a note on a whole section.

    It keeps the words themselves, so it is found again after an edit, and outlives its passage.
    """

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="highlights")
    section = models.ForeignKey(Section, models.CASCADE, related_name="+", help_text="At the time")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    quote = models.TextField(blank=True)
    start = models.PositiveIntegerField(default=0, help_text="In letters: see `textbook.quotes`")
    note = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.quote or self.note
