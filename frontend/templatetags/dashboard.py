"""Figures and the heat map's cells, as the instructor's pages show them."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from frontend.templatetags.books import LEVEL_WORDS
from learners.api.figures.heat_map import Cell, Measure

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"


@register.filter
def signed(share: float) -> str:
    """A difference of two shares, in percentage points."""
    return f"{round(share * 100):+}".replace("-", "−")


@register.filter
def descending(key: str) -> str:
    return f"-{key}"


@register.simple_tag(takes_context=True)
def subtab(context: template.Context, label: str, view: str, *, exact: bool = False) -> SafeString:
    """Like `tab`, and it takes the filters along."""
    address, here = reverse(view, args=[context["course"].slug]), context["request"].path
    current = str(here == address if exact else here.startswith(address)).lower()
    query = f"?{context['filters'].urlencode()}" if context["filters"] and not exact else ""
    return format_html('<a href="{}{}" aria-current="{}">{}</a>', address, query, current, label)


@register.simple_tag
def heat_cells(cells: list[Cell], measure: Measure) -> SafeString:
    """A page has thousands of cells, too many for a loop in the template."""
    return mark_safe(
        "".join(_draw(measure, cell.level, percent(cell.share), cell.evidence) for cell in cells)
    )


@lru_cache(maxsize=4096)
def _draw(measure: Measure, level: str, share: str, count: int) -> SafeString:
    plural = "" if count == 1 else "s"
    if measure == "knowing":
        words = LEVEL_WORDS[level]  # type: ignore[index]
        mastery = "" if level == "unknown" else f" ({share})"
        title, text = f"{words}{mastery}, from {count} answer{plural}", ""
    else:
        counted = f"question{plural} tried" if measure == "trying" else f"section{plural} opened"
        title, text = f"{count} {counted}", share.removesuffix("%")
    return format_html('<td class="{}" title="{}">{}</td>', level, title, text)
