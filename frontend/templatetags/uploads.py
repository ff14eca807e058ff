from django import template

from textbook.formats import confined, data, limits
from textbook.formats.skipped import group_skipped

register = template.Library()

KIND_WORDS: dict[data.QuestionKind, str] = {
    "choice": "Single choice",
    "multiple": "Multiple choice",
    "truefalse": "True or false",
    "short": "Short answer",
    "numeric": "Numeric",
    "matching": "Matching",
    "ordering": "Ordering",
    "open": "Open",
}

register.filter(group_skipped)


@register.filter
def kind_words(kind: data.QuestionKind) -> str:
    return KIND_WORDS[kind]


@register.filter
def opening_words(section: data.Section) -> str:
    paragraphs = (passage for passage in section.passages if passage.kind == "paragraph")
    return next((p.text for p in (*paragraphs, *section.passages) if p.text), "")


@register.inclusion_tag("uploads/drop.html", takes_context=True)
def drop_file(
    context: template.Context, address: str, label: str, formats: str
) -> dict[str, object]:
    return {
        "csrf_token": context.get("csrf_token"),
        "address": address,
        "label": label,
        "formats": formats,
        "megabytes": limits.UPLOAD_BYTES // limits.MB,
        "minutes": confined.SECONDS // 60,
    }
