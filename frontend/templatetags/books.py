from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from frontend import addresses
from learners.tracing.mastery import Level
from recommender.api.asking import AskedOption, AskedQuestion
from textbook.models import Book

register = template.Library()

RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
LEVEL_WORDS: dict[Level, str] = {
    "mastered": "Solid",
    "growing": "Getting there",
    "weak": "Worth another look",
    "unknown": "Not enough evidence",
}


@register.simple_tag(takes_context=True)
def book_html(context: template.Context, html: str) -> SafeString:
    """Sanitised HTML from the context's `book`, with its links leading into its `course`."""
    place = context["book"], context.get("course"), context.get("readable")
    return mark_safe(addresses.resolve_addresses(html, *place))


@register.simple_tag
def written_in(book: Book) -> SafeString:
    """The attributes of an element that holds the book's words."""
    is_rtl = book.language.lower().partition("-")[0] in RIGHT_TO_LEFT
    return format_html('lang="{}" dir="{}"', book.language, "rtl" if is_rtl else "auto")


register.simple_tag(addresses.section_address)
register.simple_tag(addresses.card_address)


@register.filter
def level_words(level: Level) -> str:
    return LEVEL_WORDS[level]


@register.filter
def level_mark(level: Level) -> SafeString:
    mark = f'<span class="mark {level}" aria-hidden="true"></span>'
    return mark_safe(f'<span class="level">{mark}{LEVEL_WORDS[level]}</span>')


@register.filter
def reason(parts: Sequence[str], tag: str = "em") -> SafeString:
    """Text in parts, with those at odd indexes set off."""
    marked = (format_html("<{0}>{1}</{0}>", tag, p) if n % 2 else p for n, p in enumerate(parts))
    return format_html_join("", "{}", ((part,) for part in marked))


@register.filter
def in_given_order(question: AskedQuestion) -> list[AskedOption]:
    places = {value: place for place, value in enumerate(question.values)}
    return sorted(question.options, key=lambda option: places.get(option.value, len(places)))


@register.filter
def item(values: Sequence[str], index: int) -> str:
    return values[index] if index < len(values) else ""


@register.filter
def times(number: int) -> range:
    return range(number)
