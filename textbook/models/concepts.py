"""A book's concepts. All but the corrections are rebuilt whenever the book is tagged, so other
rows name a concept by its key."""

from django.db import models

from textbook.models.books import Book, Passage, Section
from textbook.models.questions import Question


class Concept(models.Model):
    """One entry of a book's vocabulary, with the place that teaches it."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="concepts")
    key = models.TextField()
    name = models.TextField()
    section = models.ForeignKey(Section, models.CASCADE, related_name="concepts")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, blank=True, related_name="+")
    definition = models.TextField(blank=True)
    variants = models.JSONField(default=list)
    prerequisites = models.JSONField(default=list)
    origin = models.CharField(max_length=10)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["book", "key"], name="one_concept_per_key")]

    def __str__(self) -> str:
        return self.name


class SectionTags(models.Model):
    """The concepts that one section teaches or uses, and where it mentions them."""

    section = models.OneToOneField(Section, models.CASCADE, primary_key=True, related_name="tags")
    concepts = models.JSONField(help_text="[key, weight], best first")
    mentions = models.JSONField(help_text="[key, passage id, start, end]")
    prerequisites = models.JSONField(help_text="The ids of the sections that it builds on")

    def __str__(self) -> str:
        return f"Tags of section {self.pk}"


class QuestionTags(models.Model):
    """The concepts that one question needs."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="tags")
    concepts = models.JSONField(help_text="[key, weight], best first")
    options = models.JSONField(help_text="The keys that each option names")

    def __str__(self) -> str:
        return f"Tags of question {self.pk}"


class Correction(models.Model):
    """One decision of an instructor about concepts, applied at every tagging until undone."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="corrections")
    decision = models.JSONField(help_text="A `textbook.concepts.data.Correction`")
    summary = models.TextField(help_text="The decision in words, with the names of its time")
    revision = models.PositiveIntegerField(default=0, help_text="The book's first with it")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary
