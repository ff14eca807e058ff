"""What a file or a form may hold, but PostgreSQL cannot."""

from typing import Any


def drop_nuls(value: Any) -> Any:
    """A copy of a text, or of a record with all the texts in it, without NUL characters."""
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, list | tuple):
        return type(value)(map(drop_nuls, value))
    if isinstance(value, dict):
        return {drop_nuls(key): drop_nuls(item) for key, item in value.items()}
    if names := getattr(type(value), "__match_args__", None):
        return type(value)(*[drop_nuls(getattr(value, name)) for name in names])
    return value
