"""Each tool's own markup for figures, notes, code and terms, rewritten as plain HTML."""

import re
from urllib.parse import parse_qs, urlsplit

from lxml import etree
from lxml.html import HtmlElement

from textbook.formats.html.page import holds_blocks, roles, words_in
from textbook.formats.markup import HEADINGS, plain_text

FIGURES = {"figure", "wp-caption", "imageblock", "figcenter", "float", "informalfigure", "thumb"}
CAPTION = re.compile(r"caption|^title$|^legend$")
NUMBERED_CAPTION = re.compile(
    r"(?:fig(?:ur[ea])?|abb(?:ildung)?|tab(?:le|elle|e?la)?)\.? ?\d", re.I
)
NOTES = {
    *("note", "tip", "warning", "caution", "important", "notice", "admonition", "admonitionblock"),
    *("callout", "textbox", "bcc-box", "box", "sidebar", "pullquote", "learning-objectives"),
    *("example", "theorem", "lemma", "corollary", "definition", "theorem-like", "definition-like"),
    *("example-like", "remark-like"),
}
NOTE_TITLES = {"admonition-title", "sidebar-title", "textbox__title", "callout-title", "title"}
NOTE_WORDS = 800  # a longer box reads better as ordinary passages
TERMS = {
    *("dfn", "term", "keyterm", "key-term", "terminology"),
    *("firstterm", "glossterm", "glossary-term"),
}
LABELS = re.compile(
    r"(?:Definition|Theorem|Lemma|Corollary|Proposition|Proof|Example|Solution)\b|[A-Z]\d\d+$"
)
BYLINES = {"author", "subtitle", "date", "byline", "publisher"}


def rewrite_idioms(body: HtmlElement) -> None:
    blocks = (_layout, _line_breaks, _code, _figures, _notes, _loose_captions)
    for rewrite in (*blocks, _labels, _terms, _addresses):
        rewrite(body)


def _layout(body: HtmlElement) -> None:
    """Tables and quotations that only arrange a page must not swallow its headings."""
    for holder in list(body.iter("table", "blockquote")):
        lone_cell = holder.tag == "table" and len(list(holder.iter("td", "th"))) == 1
        if lone_cell or holder.xpath(".//h1 | .//h2") or "highlighttable" in roles(holder):
            for part in (holder, *_own_parts(holder)):
                part.tag = "div"
    for heading in list(body.iter(*HEADINGS)):
        if roles(heading) & BYLINES:
            heading.tag = "p"
    for paragraph in body.iter("p"):
        if holds_blocks(paragraph):
            paragraph.tag = "div"
    for quote in body.iter("div"):
        if roles(quote) & {"blockquote", "epigraph"} and quote.find("blockquote") is None:
            quote.tag = "blockquote"


def _own_parts(table: HtmlElement) -> list[HtmlElement]:
    paths = ("tr", "tr/*", "tbody", "tbody/tr", "tbody/tr/*")
    return [part for path in paths for part in table.iterfind(path)]


def _line_breaks(body: HtmlElement) -> None:
    """Two in a row part paragraphs."""
    for first in list(body.iter("br")):
        second, parent = first.getnext(), first.getparent()
        doubled = second is not None and second.tag == "br" and not (first.tail or "").strip()
        if doubled and parent.tag in ("p", "div", "body"):
            first.tag = second.tag = "p"
            parent.tag = "div" if parent.tag == "p" else parent.tag


def _code(body: HtmlElement) -> None:
    for listing in body.iter("pre"):
        etree.strip_tags(listing, "span", "font")
        listing.attrib.pop("class", None)


def _figures(body: HtmlElement) -> None:
    for holder in list(body.iter("div")):
        if roles(holder) & FIGURES and not holder.xpath(".//figure | .//h1 | .//h2 | .//h3"):
            inner = holder.iterdescendants("p", "div", "span", "h4", "h5", "h6")
            caption = next((e for e in inner if any(map(CAPTION.search, roles(e)))), None)
            holder.tag = "figure"
            if caption is not None:
                caption.tag, caption.tail = "figcaption", None
                holder.append(caption)


def _notes(body: HtmlElement) -> None:
    opening = next(body.iter(*HEADINGS), None)
    around_page = set() if opening is None else set(opening.iterancestors())
    for box in list(body.iter("div", "section", "blockquote", "aside", "article")):
        if not roles(box) & NOTES:
            continue
        box.attrib.pop("class", None)
        only_code = len(box) == 1 and box[0].tag == "pre"
        nested = next(box.iterancestors("aside"), None) is not None
        if only_code or nested or box in around_page:
            continue
        if words_in(box) > NOTE_WORDS:
            for heading in box.iter(*HEADINGS):
                heading.tag = "h6"
            continue
        box.tag = "aside"
        box.set("class", "note")
        for title in box.iterdescendants("p", "div", *HEADINGS):
            if title.tag in HEADINGS or (roles(title) & NOTE_TITLES and not holds_blocks(title)):
                title.tag = "p"
                title.set("class", "note-title")


def _loose_captions(body: HtmlElement) -> None:
    """Word processors put a caption in the paragraph next to its picture or table."""
    for caption in list(body.iter("p")):
        neighbours = [e for e in (caption.getprevious(), caption.getnext()) if e is not None]
        shown = next((e for e in neighbours if _is_picture(e) or e.tag == "table"), None)
        if shown is None or caption.getparent().tag == "figure" or not _is_caption(caption):
            continue
        figure = body.makeelement("figure")
        shown.addprevious(figure)
        figure.tail = (shown.tail or "") + (caption.tail or "")
        caption.tag, caption.tail, shown.tail = "figcaption", None, None
        figure.extend([shown, caption])
        if shown.tag == "table":
            caption.tag = "caption"
            shown.insert(0, caption)
            figure.drop_tag()


def _is_picture(block: HtmlElement) -> bool:
    pictured = block.tag in ("p", "div", "img") and next(block.iter("img"), None) is not None
    return pictured and not plain_text(block)


def _is_caption(paragraph: HtmlElement) -> bool:
    if any("caption" in role for role in roles(paragraph)):
        return True
    text = plain_text(paragraph)
    sentence = re.match(r"\S+ [\d.]+ [a-z]", text)  # "Figure 2 shows"
    return bool(NUMBERED_CAPTION.match(text)) and not sentence and len(text) < 400


def _labels(body: HtmlElement) -> None:
    """Bold that announces a proof, or stands on a line of its own, is no key term."""
    for bold in body.iter("b", "strong"):
        after, before = bold.getnext(), bold.getprevious()
        lead = bold.getparent().text if before is None else before.tail
        opens = not (lead or "").strip() and (before is None or before.tag in ("br", "span"))
        ends = after is not None and after.tag == "br" and not (bold.tail or "").strip()
        if opens and (ends or LABELS.match(bold.text_content().strip())):
            bold.tag = "span"
            bold.set("class", "label")


def _terms(body: HtmlElement) -> None:
    for term in body.iter("span", "em", "i", "strong", "b", "a"):
        if roles(term) & TERMS and term.getparent().tag != "dt" and not term.get("href"):
            term.tag = "dfn"
    for entries in body.iter("dl"):
        around = (entries, *entries.iterancestors("section", "div", "body"))
        if any(roles(element) & {"glossary", "glosslist"} for element in around):
            entries.set("class", "glossary")


def _addresses(body: HtmlElement) -> None:
    for link in body.xpath(".//a[starts-with(@href, 'https://www.google.com/url?')]"):
        link.set("href", parse_qs(urlsplit(link.get("href")).query).get("q", [""])[0])
    for picture in body.iterfind(".//img[@data-src]"):
        picture.set("src", picture.get("data-src"))
