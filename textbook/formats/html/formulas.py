"""Formulas as pages write them for MathJax, KaTeX or a picture, turned into MathML."""

import re
from html import escape

from lxml.html import HtmlElement

from textbook.formats.html.macros import Macros
from textbook.formats.html.page import Page, empty, roles
from textbook.formats.markup import parse_html
from textbook.formats.mathml import latex_to_mathml

# No formula runs past the next opening mark, which keeps the search linear.
DELIMITED = (
    r"\\\((?P<inline>(?:(?!\\\().)+?)\\\)"
    r"|\[latex\](?P<shortcode>(?:(?!\[latex\]).)+?)\[/latex\]"
    r"|\\\[(?P<display>(?:(?!(?<!\\)\\\[).)+?)\\\]"
    r"|\$\$(?P<dollars>[^$]+)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|eqnarray|gather|multline)\*?)\}"
    r"(?:(?!\\begin\{(?P=name)\}).)+?\\end\{(?P=name)\})"
)
SINGLE_DOLLARS = r"|(?<!\\)\$(?P<dollar>[^$]+)\$"
INLINE = ("inline", "shortcode", "dollar")
LITERAL = ("pre", "code", "kbd", "samp", "tt", "script", "style", "math", "textarea", "svg")
DRAWN_COPIES = {"katex-html", "mathjax_preview", "mathjax_display", "mathjax"}


def convert_formulas(page: Page) -> None:
    _convert_elements(page)
    _convert_text(page)
    for math in page.body.iter("math"):
        _fit(math)


def _convert_elements(page: Page) -> None:
    body = page.body
    for copy in [e for e in body.iter("span", "div") if roles(e) & DRAWN_COPIES]:
        empty(copy)
    for switch in body.xpath(".//*[name()='epub:switch'][.//math]"):
        switch[:] = switch.xpath(".//math")[:1]
    for script in body.xpath(".//script[starts-with(@type, 'math/tex')]"):
        _replace(script, script.text or "", "display" in script.get("type"))
    for picture in list(body.iter("img")):
        if _shows_latex(picture):
            alone = any("math" in roles(block) for block in picture.iterancestors("div"))
            _replace(picture, picture.get("alt").strip().strip("$"), alone)
    if page.root.xpath(".//script[contains(@src, 'katex')]"):
        for span in body.xpath(".//span[starts-with(@class, 'math ')][not(*)]"):
            if not re.match(DELIMITED, (span.text or "").strip(), re.S):
                _replace(span, span.text or "", "display" in roles(span))


def _fit(math: HtmlElement) -> None:
    """A formula with a paragraph to itself is displayed; one in a span has no padding."""
    parent = math.getparent()
    if len(parent) == 1 and not f"{parent.text or ''}{math.tail or ''}".strip():
        parent.text = math.tail = None
        if parent.tag == "p" and next(parent.iterancestors("li", "td", "th"), None) is None:
            math.set("display", "block")


def _shows_latex(picture: HtmlElement) -> bool:
    marked = roles(picture) & {"math", "latex", "ql-img-inline-formula", "equation_image"}
    alt = picture.get("alt", "")
    return bool(alt and marked and not re.search(r"(?<![\\{\w])[A-Za-z]{4,}", alt))


def _replace(element: HtmlElement, latex: str, display: bool) -> None:
    empty(element)
    element.extend(parse_html(latex_to_mathml(latex, display)))


def _convert_text(page: Page) -> None:
    settings = "".join(script.text or "" for script in page.root.iter("script"))
    dollars = re.search(r"""["']\$["']\s*,\s*(?:right:\s*)?["']\$["']""", settings)
    pattern = re.compile(DELIMITED + (SINGLE_DOLLARS if dollars else ""), re.S)
    macros = Macros()
    marked = r".//text()[contains(., '\') or contains(., '$') or contains(., '[latex]')]"
    for text in page.body.xpath(marked):
        owner = text.getparent()
        parent = owner.getparent() if text.is_tail else owner
        literal = parent.tag in LITERAL or next(parent.iterancestors(*LITERAL), None) is not None
        if literal or not pattern.search(text):
            continue
        converted = parse_html(f"<span>{_with_mathml(text, pattern, macros)}</span>")[0]
        if text.is_tail:
            owner.tail = None
            owner.addnext(converted)
        else:
            owner.text = None
            owner.insert(0, converted)


def _with_mathml(text: str, pattern: re.Pattern[str], macros: Macros) -> str:
    parts, done = [], 0
    for found in pattern.finditer(text):
        kind = found.lastgroup or ""
        latex = macros.expand(macros.learn(found[kind]))
        parts.append(escape(text[done : found.start()]))
        parts.append(latex_to_mathml(latex, kind not in INLINE) if latex.strip() else "")
        done = found.end()
    return "".join(parts) + escape(text[done:])
