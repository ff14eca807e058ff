"""Passages as the reader sets them, with concepts, highlights and key sentences marked."""

from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from django.urls import reverse

from learners.api.highlights import Placed
from recommender.models import Recommendation
from textbook import quotes
from textbook.api.guides import Guide
from textbook.models import Book, Passage


class MarkedText:
    """Gives one string, since a template's loop over a long section is slower by far."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._html = {passage.pk: passage.html for passage in passages}
        self._recommended: int | None = None

    def link_concepts(self, guide: Guide, address: str) -> None:
        """Call it first: a mark that is already there would split a link in two."""
        for key, (passage, (start, end)) in guide.first_mentions.items():
            near = quotes.count_letters(passage.text[:start])
            name = passage.text[start:end].replace("^", "")  # the page raises an exponent instead
            if span := quotes.locate(name, passage.html, near, exact=True):
                link = f'class="concept" href="{address}?key={quote(key)}"'
                self._wrap(passage.pk, span, "a", link)

    def mark_highlights(self, highlights: Iterable[Placed]) -> None:
        for placed in highlights:
            if placed.passage:
                kind = "highlight noted" if placed.highlight.note else "highlight"
                mark = f'class="{kind}" data-highlight="{placed.highlight.pk}"'
                self._wrap(placed.passage.pk, placed.span, "mark", mark)

    def mark_key_sentences(self, card: Recommendation) -> None:
        self._recommended = pk = card.passage_id
        if pk and (span := quotes.locate(card.snippet.removesuffix("…"), self._html.get(pk, ""))):
            self._wrap(pk, span, "mark", 'class="key-sentence"')

    def render(self, book: Book, *, anchored: bool = True) -> str:
        """Passages have no ids where the same ones may already be on the page."""
        original = book.original and reverse("media", args=[book.slug, book.original])
        parts, page = [], None
        for passage in self._passages:
            if original and passage.page and passage.page != page:
                page = passage.page
                parts.append(_link_page(original, page))
            classes = f"passage {passage.kind}-passage"
            classes += " recommended" * (passage.pk == self._recommended)
            html, anchor = self._html[passage.pk], f' id="p{passage.pk}"' * anchored
            html = html if anchored else html.replace(' id="bk-', ' id="again-')
            parts.append(f'<div class="{classes}"{anchor}>{html}</div>')
        return "\n".join(parts)

    def _wrap(self, passage: int, span: tuple[int, int], tag: str, attributes: str) -> None:
        if passage in self._html:
            self._html[passage] = quotes.wrap(self._html[passage], span, tag, attributes)


def _link_page(original: str, page: int) -> str:
    return (
        f'<a class="original-page" lang="en" dir="ltr" target="_blank" '
        f'href="{escape(original)}#page={page}">PDF p.&nbsp;{page}'
        '<span class="unseen">, in a new tab</span></a>'
    )
