from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from frontend import addresses
from learners.tracing.mastery import Level

register = template.Library()

LEVEL_WORDS: dict[Level, str] = {
    "mastered": "Solid",
    "growing": "Getting there",
    "weak": "Worth another look",
    "unknown": "Not enough evidence",
}


@register.simple_tag(takes_context=True)
def book_html(context: template.Context, html: str) -> SafeString:
    """Sanitised HTML from the context's `book`, with its links leading into its `course`."""
    return mark_safe(addresses.resolve_addresses(html, context["book"], context.get("course")))


register.simple_tag(addresses.section_address)


@register.filter
def level_words(level: Level) -> str:
    return LEVEL_WORDS[level]


@register.filter
def reason(parts: Sequence[str]) -> SafeString:
    marked = (format_html("<em>{}</em>", p) if n % 2 else p for n, p in enumerate(parts))
    return format_html_join("", "{}", ((part,) for part in marked))


@register.filter
def item(values: Sequence[str], index: int) -> str:
    return values[index] if index < len(values) else ""


@register.filter
def times(number: int) -> range:
    return range(number)
