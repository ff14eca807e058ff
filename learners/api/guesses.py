"""Limits on tries at a password. They are kept in the database, so they hold across processes."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from learners.models import Guess
from textbook.errors import Refusal

MINUTES = 15


class TooManyTries(Refusal):
    pass


def count_try(limits: Mapping[str, int]) -> list[Guess]:
    """Counts one try against each named limit before it is judged, so that parallel ones count."""
    since = timezone.now() - timedelta(minutes=MINUTES)
    Guess.objects.filter(at__lt=since).delete()
    most = {
        salted_hmac("limit", name, algorithm="sha256").hexdigest(): n for name, n in limits.items()
    }
    guesses = Guess.objects.bulk_create(Guess(limit=limit) for limit in most)
    if any(Guess.objects.filter(limit=limit).count() > n for limit, n in most.items()):
        forgive(guesses)
        raise TooManyTries(f"That is too many tries. Wait {MINUTES} minutes, and try again.")
    return guesses


def forgive(guesses: list[Guess]) -> None:
    Guess.objects.filter(pk__in=[guess.pk for guess in guesses]).delete()
