import msgspec
from django.db import models

from textbook.formats import data
from textbook.models.books import Book, Section


class Wording(models.Model):
    """One version of a question with its key. It never changes: an edit makes a new one."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="+")
    replaces = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10)
    html = models.TextField()
    text = models.TextField()
    options = models.JSONField(default=list)
    explanation = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text[:60]

    def as_data(self, key: str = "", section: str | None = None) -> data.Question:
        fields = {name: getattr(self, name) for name in WORDING_FIELDS}
        return msgspec.convert({**fields, "key": key, "section": section}, data.Question)


WORDING_FIELDS = ("kind", "html", "text", "options", "explanation")


class Question(models.Model):
    """One question, through all of its wordings."""

    class Origin(models.TextChoices):
        BOOK = "book", "From the book"
        BANK = "bank", "Imported"
        SITE = "site", "Written here"
        GENERATED = "generated", "Generated"

    book = models.ForeignKey(Book, models.CASCADE, related_name="questions")
    key = models.TextField(blank=True, help_text="Its name in the file that it came from")
    origin = models.CharField(max_length=10, choices=Origin)
    wording = models.ForeignKey(Wording, models.RESTRICT, related_name="+")
    section = models.ForeignKey(
        Section, models.SET_NULL, null=True, blank=True, related_name="questions"
    )
    position = models.PositiveIntegerField()
    confidence = models.FloatField(
        null=True, blank=True, help_text="The ranker's, until a person confirms the section"
    )
    edited = models.BooleanField(default=False, help_text="Imports leave an instructor's wording")
    moved = models.BooleanField(default=False, help_text="Imports leave an instructor's section")
    approved = models.BooleanField(default=False, help_text="An instructor vouches for it")
    rejected = models.BooleanField(default=False, help_text="Retired by an instructor, not a file")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return str(self.wording)

    def as_data(self) -> data.Question:
        section = str(self.section_id) if self.section_id else None
        return self.wording.as_data(str(self.pk), section)
