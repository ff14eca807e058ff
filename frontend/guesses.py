"""The ways in that a visitor can try again and again, each within its limits.

A whole campus may share one address, so the limits on an address alone are wide.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth import authenticate

from learners.api import accounts, guesses
from learners.models import User
from textbook.errors import Refusal


def check_password(request: Any, username: str, password: str) -> User:
    name, address = User.normalize_username(username), _find_address(request)
    tries = guesses.count_try(
        {f"both {address} {name}": 10, f"name {name}": 100, f"from {address}": 1000}
    )
    user = authenticate(username=name, password=password)
    if user is None:
        raise Refusal("That username and password do not match an account.")
    guesses.forgive(tries)
    return user


def sign_up_visitor(request: Any, username: str, name: str, password: str) -> User:
    guesses.count_try({f"sign-up {_find_address(request)}": 2000})
    return accounts.create_account(username, name, password)


def count_reset_request(request: Any, username: str) -> None:
    name, address = User.normalize_username(username), _find_address(request)
    guesses.count_try({f"reset {name}": 3, f"reset from {address}": 200})


def _find_address(request: Any) -> str:
    """Behind the TLS proxy, the one that it added last: a client can write any before that."""
    forwarded = (
        request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    )
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR", "")
