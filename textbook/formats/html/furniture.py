"""Takes out what a site or a converter puts around a book's text."""

import re
from collections import Counter

from lxml.html import HtmlElement

from textbook.formats.data import Skipped
from textbook.formats.html.contents import Flow, Title
from textbook.formats.html.page import empty, link_share, roles, words_in
from textbook.formats.markup import HEADINGS, UNREAD, plain_text
from textbook.formats.outline import Block

CONTROLS = {
    *("headerlink", "permalink", "autopermalink", "anchor-section", "anchorjs-link", "hash-link"),
    *("sr-only", "visually-hidden", "screen-reader-text", "skip-link", "viewcode-link"),
    *("copybutton", "audio-label", "backlink", "footnote-back", "return-footnote"),
}
LINE_NUMBERS = {"linenos", "lineno", "line-numbers-rows"}
NAVIGATION = {
    *("navigation", "banner", "search", "navheader", "navfooter", "toctree-wrapper"),
    *("related-links", "sphinxsidebar", "toc"),
}
MENU = re.compile(
    r"(?:^|[\W_])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|toc|contents|header|footer"
    r"|related|pager|pagination|prev-next|share)(?:$|[\W_])"
)
FOOTERS = {"footer", "contentinfo", "site-footer", "page-footer"}
CONTAINERS = ("div", "section", "aside", "header", "footer", "ul", "ol", "dl", "table", "p")
PERMALINK_SIGNS = {"¶", "#", "§", "🔗", "\uf0c1"}


def strip_furniture(body: HtmlElement) -> None:
    _keep_main(body)
    for element in list(body.iter("nav", "link", "meta", "input", *(UNREAD - {"svg"}))):
        if element.tag == "button" and next(element.iterancestors(*HEADINGS), None) is not None:
            element.drop_tag()
        elif element.tag != "title" or element.getparent() is body:
            element.drop_tree()
    for element in list(body.iter(*CONTAINERS, "a", "span", "td", "form")):
        if _is_furniture(element):
            empty(element)
    for link in body.xpath(".//a[@rel='next' or @rel='prev' or @accesskey='n' or @accesskey='p']"):
        bar = next(link.iterancestors("p", "div", "table", "ul"), link)
        empty(bar if link_share(bar) > 0.4 and words_in(bar) < 60 else link)


def without_repeats(pages: list[Flow]) -> list[Flow]:
    """Drop the lines that most pages begin or end with, such as a breadcrumb or a copyright."""
    edges = [_edges(items) for items in pages]
    seen = Counter(words for edge in edges for words in set(edge.values()))
    repeated = {words for words, count in seen.items() if count > max(2, len(pages) / 2)}
    why = "This line is repeated at the top or foot of most pages."
    return [
        [
            Skipped(edge[place][:60], why) if edge.get(place) in repeated else item
            for place, item in enumerate(items)
        ]
        for items, edge in zip(pages, edges, strict=True)
    ]


def _edges(items: Flow) -> dict[int, str]:
    """The words of the blocks above the first heading, and of a copyright line near either end."""
    first = next((place for place, item in enumerate(items) if isinstance(item, Title)), 0)
    edges = {}
    for place, item in enumerate(items):
        near_edge = place < first + 8 or place >= len(items) - 3
        if near_edge and isinstance(item, Block) and len(item.html) < 1500:
            text = plain_text(item.html)
            if place < first or place == len(items) - 1 or "©" in text:
                edges[place] = " ".join(re.findall(r"\w+", text))
    return {place: words for place, words in edges.items() if words}


def _keep_main(body: HtmlElement) -> None:
    mains = body.xpath(".//main | .//*[@role='main']")
    outermost = [main for main in mains if not any(a in mains for a in main.iterancestors())]
    if len(outermost) != 1:
        return
    main = outermost[0]
    title = body.find(".//h1")
    if title is not None and next(main.iter("h1"), None) is None and not title.xpath(".//a[@href]"):
        title.tail, main.text = main.text, None
        main.insert(0, title)
    main.tail = body.text = None
    body[:] = [main]


def _is_furniture(element: HtmlElement) -> bool:
    """A name alone never condemns an element: sites put whole chapters under any name."""
    named = roles(element)
    if named & CONTROLS:
        return words_in(element) < 20 and element.find(".//math") is None
    if named & LINE_NUMBERS or "pagebreak" in named:
        numbers = re.fullmatch(r"[\d\s]*|\s*[ivxl]+\s*", element.text_content())
        return bool(numbers) and element.find(".//img") is None
    if element.tag == "a":
        return "#" in element.get("href", "") and _is_permalink(element)
    if element.tag in ("span", "td") or next(element.iter("pre", "math"), None) is not None:
        return False
    if element.tag == "form" or (element.text or "").lstrip().startswith("You are here:"):
        return words_in(element) < 20
    named.add(element.get("id", "").lower() if element.tag != "section" else "")
    if element.tag == "footer" or named & FOOTERS:
        return _is_site_footer(element)
    return _is_menu(element, named)


def _is_site_footer(footer: HtmlElement) -> bool:
    quoted = next(footer.iterancestors("blockquote", "figure", "aside"), None) is not None
    notes = any("note" in "".join(roles(inner)) for inner in footer.iter(*CONTAINERS))
    return not quoted and not notes and words_in(footer) < 150


def _is_menu(element: HtmlElement, named: set[str]) -> bool:
    certain = named & NAVIGATION
    if not (certain or element.tag == "header" or any(map(MENU.search, named))):
        return False
    titled = next(element.iter("h1") if certain else element.iter("h1", "h2"), None) is not None
    if titled or element.find(".//section") is not None or element.find(".//a[@href]") is None:
        return False
    return link_share(element) > 0.5 or (bool(certain) and words_in(element) < 40)


def _is_permalink(link: HtmlElement) -> bool:
    in_heading = next(link.iterancestors(*HEADINGS, "dt", "figcaption"), None) is not None
    return in_heading and link.text_content().strip() in PERMALINK_SIGNS
