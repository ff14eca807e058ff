"""HTML as a tree: parsing it, writing it, and reading it as plain text."""

import re
from html import escape

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from textbook.formats import limits
from textbook.formats.mathml import formula_text
from textbook.formats.source import check_nesting

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "header", "hgroup", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
UNREAD = {"script", "style", "head", "title", "template", "noscript", "svg", "button", "select"}
INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\xad\ud800-\udfff\ufeff\ufffe\uffff]")


def parse_html(html: str, name: str = "The text") -> HtmlElement:
    """The `<body>` of a page, or a `<body>` around a fragment."""
    html = re.sub(r"^\s*<\?xml[^>]*>", "", INVISIBLE.sub("", html))
    if not re.search(r"<(?:body|html|head)[\s>]", html, re.I):
        html = f"<body>{html}"
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(html, parser)
    body = None if page is None else page.find("body")
    if body is None:
        return lxml.html.Element("body")
    if html.count("<") > limits.NESTING:
        check_nesting(body, name)
    if "&#" in html and INVISIBLE.search(written := inner_html(body)):
        return parse_html(written, name)  # lxml cannot edit text that holds a control character
    return body


def outer_html(element: HtmlElement) -> str:
    return etree.tostring(element, encoding="unicode", method="html", with_tail=False)


def inner_html(element: HtmlElement) -> str:
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)


def plain_text(html: str | HtmlElement) -> str:
    """The words on one line, with formulas as short readable text."""
    parts: list[str] = []
    _collect(parse_html(html) if isinstance(html, str) else html, parts)
    return " ".join("".join(parts).split())


def _collect(element: HtmlElement, parts: list[str]) -> None:
    tag = element.tag
    if tag == "math":
        parts.append(
            f" {formula_text(element)} "
            if element.get("display") == "block"
            else formula_text(element)
        )
        return
    if tag in UNREAD or element.get("class") in ("missing-picture", "footnote-mark"):
        return
    gap = " " if tag in BLOCKS or tag == "br" else ""
    parts.append(gap + (element.text or ""))
    for child in element:
        _collect(child, parts)
        parts.append(child.tail or "")
    parts.append(gap)
