"""HTML as a tree: parsing it, writing it, and reading it as plain text."""

import re
from html import escape

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from textbook.formats import limits
from textbook.formats.mathml import formula_text
from textbook.formats.parsing import check_nesting

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "footer", "header", "hgroup", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
UNREAD = {"script", "style", "head", "title", "template", "noscript", "svg", "button", "select"}
INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\xad\ud800-\udfff\ufeff\ufffe\uffff]")
# Each is matched against the character before a superscript, a caret, and the superscript.
EXPONENT = re.compile(r"[\w)\]}|′]\^(?:[+−–-]|(?!\[\w+\]).*\w.*)")
NO_EXPONENT = re.compile(
    r"\d\^(?:st|nd|rd|[eè]re?s?|[eè]mes?|es?|[oºª])|[IVX]\^e|[Nn]\^[oº]|M\^(?:me|lle)s?"
    r"|.\^(?:th|TH|TM|SM)|[^\W\d]\^\d?[+−–-]"  # ordinals, abbreviations and an ion's charge
)

_PARSER = etree.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
# The parser of `lxml.html` calls into Python for the class of each element that is touched.
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))


def parse_html(html: str, name: str = "The text") -> HtmlElement:
    """The `<body>` of a page, or a `<body>` around a fragment."""
    html = re.sub(r"^\s*<\?xml[^>]*>", "", INVISIBLE.sub("", html))
    if not re.search(r"<(?:body|html|head)[\s>]", html, re.I):
        html = f"<body>{html}"
    page = etree.fromstring(html, _PARSER)
    if page is None:
        return lxml.html.Element("body")
    if (body := page.find("body")) is None:
        body = etree.SubElement(page, "body")
    _take_in_what_follows(body)
    if html.count("<") > limits.NESTING:
        check_nesting(body, name)
    if "&#" in html and INVISIBLE.search(written := inner_html(body)):
        return parse_html(written, name)  # lxml cannot edit text that holds a control character
    return body


def _take_in_what_follows(body: HtmlElement) -> None:
    """As browsers do with whatever stands after `</body>` or `</html>`."""
    late = [*body.itersiblings(), *body.getparent().itersiblings()]
    if not late and not (body.tail or "").strip():
        return
    etree.SubElement(body, "body").text, body.tail = body.tail, None
    body.extend(late)
    etree.strip_elements(body, "head", with_tail=False)
    for inner in body.iterdescendants("body"):
        inner.text = f"\n{inner.text or ''}"
    etree.strip_tags(body, "html", "body")


def outer_html(element: HtmlElement) -> str:
    return etree.tostring(element, encoding="unicode", method="html", with_tail=False)


def inner_html(element: HtmlElement) -> str:
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "", quote=False) + "".join(children)


def anchor_html(*names: str) -> str:
    """A place for links to land, for each of these ids."""
    return "".join(f'<span id="{escape(name)}"></span>' for name in names)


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
    start = len(parts)
    if text := gap + (element.text or ""):
        parts.append(text)
    for child in element:
        _collect(child, parts)
        if child.tail:
            parts.append(child.tail)
    if gap:
        parts.append(gap)
    elif tag in ("sup", "sub") and 0 < start < len(parts):
        parts[start:] = [_scripted(element, parts[start - 1][-1:], "".join(parts[start:]))]


def _scripted(element: HtmlElement, base: str, text: str) -> str:
    """Raised or lowered text, set off from the character before it where it would merge."""
    before, script = element.getprevious(), text.strip()
    if before is not None and before.tag == element.tag and not before.tail:
        return text  # word processors split one script into several
    if element.tag == "sub":
        return f"_{text}" if base.isdigit() and text[0].isdigit() else text
    power = f"{base}^{script}"
    if not EXPONENT.fullmatch(power[:80]) or NO_EXPONENT.fullmatch(power):
        return text
    if element.xpath(".//a[@href] | parent::a[@href][not(text())]"):  # the mark of a note
        return text
    simple = re.fullmatch(r"[+−–-]?[\w.,]*[+−–-]?|\([^()]*\)", script)
    return ("^" + (script if simple else f"({script})")) + text[len(text.rstrip()) :]
