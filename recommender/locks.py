"""Locks between processes, which end with their holder however it dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout


@contextmanager
def hold(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock is held, which it always is after waiting."""
    if connection.vendor == "postgresql":
        yield from _hold_in_database(name, wait)
    else:
        yield from _hold_in_folder(name, wait)


def _hold_in_database(name: str, wait: bool) -> Iterator[bool]:
    key = int.from_bytes(sha256(name.encode()).digest()[:7])
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", [key])
        held = wait or cursor.fetchone()[0]
    try:
        yield held
    finally:
        if held:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


def _hold_in_folder(name: str, wait: bool) -> Iterator[bool]:
    lock = FileLock(settings.DATA_DIR / "locks" / name, blocking=wait)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
