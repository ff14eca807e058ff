from itertools import count

from django.db.models import Model
from django.utils.text import slugify


def free_slug(model: type[Model], title: str, otherwise: str) -> str:
    """A slug for `title` that no row of `model` has. A title in another script gets `otherwise`."""
    stem = slugify(title)[:80].strip("-") or otherwise
    rows = model._default_manager.filter(slug__startswith=stem)
    taken = {"new", *rows.values_list("slug", flat=True)}
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)
