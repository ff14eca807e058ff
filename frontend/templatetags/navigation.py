from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(
    context: template.Context, label: str, view: str, *args: object, exact: bool = False
) -> SafeString:
    """A link that is marked as current on its own page and, unless `exact`, on those below it."""
    address, here = reverse(view, args=args), context["request"].path
    current = here == address or (not exact and here.startswith(address))
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', address, str(current).lower(), label
    )
