from django.db import models

from learners.models import User
from textbook.models import Book


class Draft(models.Model):
    """One uploaded book, until it is published or discarded. Its text lies beside its file."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    upload = models.TextField(help_text="Its name among the uploads")
    book = models.ForeignKey(
        Book, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Its last edition"
    )
    separate = models.BooleanField(default=False, help_text="A new book, whatever it resembles")
    choices = models.JSONField(default=dict, help_text="A bundle's titles, by slug")
    is_read = models.BooleanField(default=False)
    edits = models.JSONField(default=list, help_text="Each `Edit` of its outline, in order")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.upload.partition("/")[2]


class Outline(models.Model):
    """How one book's latest edition was edited, so that the next can be edited the same way."""

    book = models.OneToOneField(Book, models.CASCADE, primary_key=True, related_name="+")
    title = models.TextField(help_text="As its file has it")
    edits = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title
