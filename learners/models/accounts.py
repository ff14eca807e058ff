from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from textbook.models import Book

LOGGED = "log-"  # starts the username of a student who came from an imported log


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username))


class User(AbstractBaseUser):
    """One person. What they may do in a course depends on their enrolment there."""

    username = models.CharField(max_length=254, unique=True)
    name = models.CharField(max_length=200)
    email = models.EmailField(blank=True)
    is_instructor = models.BooleanField(default=False, help_text="May add books and courses")
    is_administrator = models.BooleanField(default=False, help_text="Approves instructors")
    simulated = models.BooleanField(default=False)
    books = models.ManyToManyField(Book, related_name="owners", blank=True)

    USERNAME_FIELD = "username"
    objects: ClassVar[Users] = Users()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_from_log(self) -> bool:
        return self.username.startswith(LOGGED) and not self.has_usable_password()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Ada and ada are one account."""
        return super().normalize_username(username or "").strip().casefold()


class Token(models.Model):
    """A program's key to one person's account. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Guess(models.Model):
    """One recent try at a password that has not succeeded, counted against one limit."""

    limit = models.CharField(max_length=64, help_text="A digest of a username, an address or both")
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["limit", "at"])]

    def __str__(self) -> str:
        return self.limit
