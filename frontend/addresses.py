"""Where a book's parts are on the site."""

import re
from collections.abc import Container
from functools import lru_cache
from urllib.parse import quote

from django.urls import reverse

from learners.models import Course
from recommender.models import Recommendation
from textbook.models import Book, Section

_SECTION_LINK = re.compile(r'href="section:([\w-]+)')


def section_address(course: Course, section: Section, passage: int | None = None) -> str:
    address = _sections_address(course.slug, section.book.slug) + quote(section.key)
    return f"{address}#p{passage}" if passage else address


def card_address(course: Course, card: Recommendation) -> str:
    """The recommended section, with the card's passage marked and a way back to the question."""
    return f"{section_address(course, card.section)}?reread={card.pk}#p{card.passage_id or ''}"


def resolve_addresses(
    html: str, book: Book, course: Course | None, readable: Container[str] | None = None
) -> str:
    """Turns a book's own `media:` and `section:` addresses into the site's.

    A link becomes plain text where there is no course, or its section's key is not `readable`.
    """
    if 'src="media:' in html:
        media = reverse("media", args=[book.slug, "-"])[:-1]
        html = html.replace('src="media:', f'loading="lazy" src="{media}')

    def resolve(link: re.Match[str]) -> str:
        if course is None or (readable is not None and link[1] not in readable):
            return f'data-section="{link[1]}'
        return f'href="{_sections_address(course.slug, book.slug)}{link[1]}'

    return _SECTION_LINK.sub(resolve, html)


@lru_cache(maxsize=1000)
def _sections_address(course: str, book: str) -> str:
    """Remembered, since the contents name hundreds of sections."""
    return reverse("section", args=[course, book, "-"])[:-1]
