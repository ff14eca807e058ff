from collections.abc import Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from learners.api import clock, homework
from textbook.formats.tables.writing import Cell

register = template.Library()

register.simple_tag(homework.list_pressing_homework)
register.simple_tag(clock.write_time, name="course_time")


@register.filter
def figure(number: float) -> str:
    return f"{number:.10g}"


@register.filter
def figure_cells(numbers: Sequence[Cell]) -> SafeString:
    """A template's own loop is too slow for a large class's ten thousand cells."""
    texts = (figure(n) if isinstance(n, int | float) else escape(n or "–") for n in numbers)
    return mark_safe("".join(f"<td>{text}</td>" for text in texts))
