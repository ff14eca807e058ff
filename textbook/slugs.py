from itertools import count
from typing import TypeVar

from django.db.models import Model
from django.utils.text import slugify

from textbook.errors import Refusal

Row = TypeVar("Row", bound=Model)


def free_slug(model: type[Model], title: str, otherwise: str) -> str:
    """A slug for `title` that no row of `model` has. A title in another script gets `otherwise`."""
    stem = slugify(title)[:80].strip("-") or otherwise
    rows = model._default_manager.filter(slug__startswith=stem)
    taken = {"new", *rows.values_list("slug", flat=True)}
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


def get_by_slug(model: type[Row], slug: str | None) -> Row:
    """For commands. With no slug, the only row that there is."""
    rows, noun = model._default_manager.all(), model._meta.verbose_name
    if len(found := (rows.filter(slug=slug) if slug else rows)[:2]) == 1:
        return found[0]
    known = ", ".join(rows.values_list("slug", flat=True)) or "none yet"
    problem = f"There is no {noun} “{slug}”" if slug else f"Name a {noun} with --{noun}"
    raise Refusal(f"{problem}. The {noun}s are: {known}.")
