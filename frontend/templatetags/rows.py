"""Lists with a row for each section of a book. A template takes ten times as long over them."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django import template
from django.template.defaultfilters import pluralize
from django.utils.safestring import SafeString, mark_safe

from frontend.addresses import section_address
from frontend.templatetags.books import level_mark
from frontend.templatetags.knowledge import names
from learners.api.visits import Progress
from learners.models import Course
from learners.tracing.mastery import Level
from recommender.api.exams import Step, Why
from textbook.models import Section

register = template.Library()

REASONS: dict[Why, str] = {
    "foundation": "These chapters build on this, and it is worth another look.",
    "gap": "Worth another look.",
    "unread": "You have not read this yet.",
    "fading": "You knew this, but it has been a while.",
    "unsure": "You have read this. Skim it to be sure.",
}


class ContentsRow(NamedTuple):
    section: Section
    level: Level
    progress: Progress


@register.simple_tag
def contents_rows(course: Course, chapter: Sequence[ContentsRow]) -> SafeString:
    return mark_safe("".join(_list_section(course, row, len(chapter) == 1) for row in chapter))


def _list_section(course: Course, row: ContentsRow, is_alone: bool) -> str:
    section, percent = row.section, row.progress.percent
    is_chapter = is_alone and section.title == section.chapter.title
    number = section.number or (section.chapter.number if is_chapter else "")
    level = "" if row.level == "unknown" else level_mark(row.level)
    left = f"{percent}% done" if percent else f"{section.minutes} min"
    look, words = ("done", "✓ Done") if percent == 100 else ("quiet", left)
    return (
        f'<li><a href="{section_address(course, section)}">'
        f'<span class="number">{escape(number)}</span>{escape(section.title)}</a> '
        f'<span class="standing" lang="en" dir="ltr">{level} <span class="{look}">{words}</span>'
        "</span></li>"
    )


@register.simple_tag
def exam_rows(course: Course, steps: Sequence[Step]) -> SafeString:
    return mark_safe("".join(_list_step(course, step) for step in steps))


def _list_step(course: Course, step: Step) -> str:
    section, advice = step.section, REASONS[step.why]
    title = str(section) if section.number else f"{section.chapter}: {section}"
    if step.concepts:
        part = f"Read just the passage{pluralize(step.concepts)} on"
        advice += f" {'Look out for' if step.whole else part} {names(step.concepts)}."
    return (
        f'<li><div><h3><a href="{section_address(course, section, step.passage)}">{escape(title)}'
        f'</a></h3> <p class="quiet">{advice}</p></div> '
        f'<span class="minutes">{step.minutes} min</span></li>'
    )
