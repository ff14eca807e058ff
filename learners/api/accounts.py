"""Accounts, and the tokens that programs sign in with."""

import hashlib
import secrets

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from learners.models import Token, User
from textbook.errors import Refusal


def create_account(username: str, name: str, password: str | None, **standing: bool) -> User:
    """With no password, nobody can log in to the account."""
    username = User.normalize_username(username)
    user = User(username=username, name=name.strip(), **standing)
    user.email = username if "@" in username else ""
    try:
        user.clean_fields(exclude=["password"])
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refusal(f"There is already an account for “{username}”.") from None
    return user


@transaction.atomic
def change_password(user: User, password: str) -> None:
    """Whoever held the old password loses their sessions and their tokens."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()


def has_administrator() -> bool:
    return User.objects.filter(is_administrator=True).exists()


def search_accounts(words: str) -> QuerySet[User]:
    words = words.replace("\0", "").strip()
    found = User.objects.filter(Q(name__icontains=words) | Q(username__icontains=words))
    return found.exclude(password__startswith="!").order_by("-is_instructor", "name", "pk")


def approve_instructor(user: User, approved: bool) -> None:
    user.is_instructor = approved or user.is_administrator
    user.save(update_fields=["is_instructor"])


def issue_token(user: User, name: str = "") -> str:
    secret = secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def find_token(secret: str) -> Token | None:
    return Token.objects.select_related("user").filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
