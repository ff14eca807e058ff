"""Where a book's parts are on the site."""

from django.urls import reverse

from learners.models import Course
from textbook.models import Book, Section


def section_address(course: Course, section: Section) -> str:
    return reverse("section", args=[course.slug, section.book.slug, section.key])


def resolve_addresses(html: str, book: Book, course: Course | None) -> str:
    """Turns a book's own `media:` and `section:` addresses into the site's."""
    if 'src="media:' in html:
        media = reverse("media", args=[book.slug, "-"])[:-1]
        html = html.replace('src="media:', f'loading="lazy" src="{media}')
    if 'href="section:' not in html:
        return html
    if course is None:
        return html.replace('href="section:', 'data-section="')
    sections = reverse("section", args=[course.slug, book.slug, "-"])[:-1]
    return html.replace('href="section:', f'href="{sections}')
