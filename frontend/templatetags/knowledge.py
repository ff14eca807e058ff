from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from django import template
from django.template.defaultfilters import pluralize
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend.addresses import section_address
from frontend.templatetags.books import LEVEL_WORDS
from recommender.api.knowledge import Hold, KnownConcept

register = template.Library()

MOST_PREREQUISITES = 3
MOST_NAMES = 4


@register.filter
def hold(hold: Hold) -> SafeString:
    """A level in words, with the evidence behind it."""
    words = "Due for review" if hold.fading else LEVEL_WORDS[hold.level]
    if hold.answers:
        evidence = f"{hold.answers} answer{pluralize(hold.answers)}"
    elif hold.level == "unknown":
        words, evidence = "No answers yet", ""
    else:
        evidence = "judged by its section"
    return format_html(
        '<span class="level"><span class="mark {}" aria-hidden="true"></span>{}</span> '
        '<span class="evidence">{}</span>',
        *(hold.level, words, evidence),
    )


@register.simple_tag(takes_context=True)
def concept_row(
    context: template.Context, concept: KnownConcept, earlier: Sequence[KnownConcept] = ()
) -> SafeString:
    """In code, since a chapter may have hundreds of these and a template takes far longer."""
    addresses: Any = context.render_context.setdefault("section addresses", cast(Any, {}))

    def link(to: KnownConcept) -> SafeString:
        if to.section.pk not in addresses:
            addresses[to.section.pk] = section_address(context["course"], to.section)
        anchor = f"#p{to.passage}" if to.passage else ""
        return format_html('<a href="{}{}">{}</a>', addresses[to.section.pk], anchor, to.name)

    shown = sorted(earlier, key=lambda other: not other.hold.is_gap)[:MOST_PREREQUISITES]
    notes = ((link(c), " (worth another look)" if c.hold.is_gap else "") for c in shown)
    bases = format_html_join(", ", "{}{}", notes)
    return format_html(
        '<li><span class="name">{}</span><span class="standing">{}</span>{}</li>',
        link(concept),
        hold(concept.hold),
        format_html('<span class="bases">Builds on {}</span>', bases) if bases else "",
    )


@register.filter
def names(concepts: Sequence[KnownConcept]) -> SafeString:
    shown = ((concept.section.book.language, concept.name) for concept in concepts[:MOST_NAMES])
    more = f" and {len(concepts) - MOST_NAMES} more" if len(concepts) > MOST_NAMES else ""
    return format_html("{}{}", format_html_join(", ", '<em lang="{}">{}</em>', shown), more)


@register.filter
def bar_parts(counts: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    """Each level's start and width, in percent."""
    start = 0.0
    for level, count in counts.items():
        if count:
            width = 100 * count / sum(counts.values())
            yield level, f"{start:.2f}", f"{width:.2f}"
            start += width


@register.filter
def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = ((hours, "hour"), (rest, "minute"))
    return " ".join(f"{count} {unit}{pluralize(count)}" for count, unit in parts if count)
