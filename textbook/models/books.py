"""A book's text. A part that a new edition drops is retired, never deleted: answers, highlights
and corrections may still point to it."""

from django.db import models


class Book(models.Model):
    """One book, in its latest edition."""

    slug = models.SlugField(max_length=100, unique=True)
    title = models.TextField()
    language = models.CharField(max_length=35)
    licence = models.TextField(blank=True)
    licence_url = models.TextField(blank=True)
    credit = models.TextField(blank=True)
    original = models.TextField(blank=True, help_text="The PDF among its media")
    shared = models.BooleanField(default=False, help_text="Any instructor may teach from it")
    method = models.CharField(max_length=30, default="face", help_text="The concept extractor")
    revision = models.PositiveIntegerField(default=1, help_text="Counts what calls for new tags")
    tagged_revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["title", "pk"]

    def __str__(self) -> str:
        return self.title


class Notes(models.Model):
    """What only a book's instructors look at, apart so that the book's own row stays small."""

    book = models.OneToOneField(Book, models.CASCADE, primary_key=True, related_name="notes")
    skipped = models.JSONField(default=list, help_text="What the last import left out, and why")
    changes = models.JSONField(default=dict, help_text="What the last edition changed")
    expert_list = models.JSONField(default=list)
    suggestions = models.JSONField(default=dict, help_text="For the concept workbench")

    def __str__(self) -> str:
        return f"Notes on book {self.pk}"


class Chapter(models.Model):
    """A chapter, or a piece of front or back matter."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="chapters")
    position = models.PositiveIntegerField()
    number = models.CharField(max_length=10, blank=True, help_text="Body chapters have one")
    title = models.TextField()
    matter = models.CharField(max_length=5)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["book_id", "position"]

    def __str__(self) -> str:
        return f"{self.number} {self.title}".strip()


class Section(models.Model):
    """One page of the reader, and the unit that is recommended."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="sections")
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="sections")
    key = models.TextField(help_text="Its name in the book's links, and in its address")
    position = models.PositiveIntegerField(help_text="In the whole book")
    number = models.CharField(max_length=20, blank=True)
    title = models.TextField()
    words = models.PositiveIntegerField()
    terms = models.JSONField(default=list, help_text="What the author marked as key terms")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["book_id", "position"]
        indexes = [models.Index(fields=["book", "key"]), models.Index(fields=["book", "position"])]

    def __str__(self) -> str:
        return f"{self.number} {self.title}".strip()

    @property
    def minutes(self) -> int:
        """Reading time, at 200 words a minute."""
        return max(1, round(self.words / 200))


class Passage(models.Model):
    """One block of a section: a paragraph, a figure, a table. Its id is its anchor on the page."""

    section = models.ForeignKey(Section, models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    html = models.TextField()
    text = models.TextField(blank=True)
    page = models.PositiveIntegerField(null=True, blank=True)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["section_id", "position"]

    def __str__(self) -> str:
        return self.text[:60]
