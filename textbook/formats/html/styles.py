"""What a style sheet says of the text: converters write bold, italics and headings only there."""

import re
from collections import defaultdict
from functools import cache

from lxml.html import HtmlElement

from textbook.formats.html.page import Page, holds_blocks
from textbook.formats.source import Source

Rules = dict[str, str]  # the declarations of each selector

EMPHASIS = {
    "strong": re.compile(r"(?<![\w-])font-weight\s*:\s*(?:bold|[6-9]00)"),
    "em": re.compile(r"(?<![\w-])font-style\s*:\s*italic"),
    "sup": re.compile(r"vertical-align\s*:\s*super"),
    "sub": re.compile(r"vertical-align\s*:\s*sub"),
    "code": re.compile(r"(?<![\w-])font-family\s*:[^;]{0,80}(?:mono(?!type)|courier|consolas)"),
}
TEX_FONTS = {"cmbx": "strong", "cmti": "em", "cmsl": "em", "cmtt": "code"}  # classes of TeX4ht
SIZE = re.compile(r"(?<![\w-])font-size\s*:\s*(\d{0,3}\.?\d{1,6})(pt|px|r?em|%)")
POINTS = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "%": 0.12}
NUMBERING = re.compile(r"list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)")


class Styles:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._sheets: dict[str, Rules] = {}

    def of(self, page: Page) -> list[Rules]:
        hrefs = page.root.xpath(".//link[contains(@rel, 'stylesheet')]/@href")
        names = [name for href in hrefs if (name := self._source.resolve(page.name, href))]
        for name in names:
            if name not in self._sheets:
                self._sheets[name] = _rules(self._source.text(name))
        own = _rules("".join(style.text or "" for style in page.root.iter("style")))
        return [*(self._sheets[name] for name in dict.fromkeys(names)), own]


def apply_styles(body: HtmlElement, sheets: list[Rules]) -> None:
    """Emphasis becomes tags, and a font's size in points becomes `data-size`."""

    @cache
    def declared(tag: str, classes: str) -> str:
        selectors = [f"{prefix}.{name}" for name in classes.split() for prefix in ("", tag)]
        return ";".join(sheet[s] for sheet in sheets for s in selectors if s in sheet)

    for element in list(body.iter("span", "p", "div", "ol")):
        classes = element.get("class", "")
        style = f"{declared(element.tag, classes)};{element.get('style', '').lower()}"
        if sizes := SIZE.findall(style):
            element.set("data-size", str(round(float(sizes[-1][0]) * POINTS[sizes[-1][1]], 1)))
        if element.tag == "ol" and (numbering := NUMBERING.search(style)):
            letter = "i" if numbering[2] == "roman" else "a"
            element.set("type", letter.upper() if numbering[1] == "upper" else letter)
        elif element.tag == "span" and _is_prose(element):
            tags = [tag for tag, rule in EMPHASIS.items() if rule.search(style)]
            _retag(element, tags or [tag for font, tag in TEX_FONTS.items() if font in classes])
        elif element.tag in ("p", "div") and EMPHASIS["strong"].search(style):
            element.set("data-bold", "")


def label_before(element: HtmlElement, sheets: list[Rules]) -> str:
    """Text that the style sheet prints in front of this one element, such as "A."."""
    selector = f"#{element.get('id')}:before"
    declared = ";".join(sheet.get(selector, "") for sheet in sheets)
    found = re.search(r"""content\s*:\s*["']([\w. ]+)""", declared)
    return found[1].title() if found else ""


def _rules(css: str) -> Rules:
    rules: defaultdict[str, list[str]] = defaultdict(list)
    for rule in re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.S).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        for selector in selectors.rpartition(";")[2].replace("::", ":").split(",")[:100]:
            rules[selector.strip()].append(declarations[:2000].lower())
    return {selector: ";".join(found[-10:]) for selector, found in rules.items()}


def _is_prose(span: HtmlElement) -> bool:
    in_code = next(span.iterancestors("pre", "code", "math"), None) is not None
    return not in_code and not holds_blocks(span)


def _retag(span: HtmlElement, tags: list[str]) -> None:
    span.tag = tags[0] if tags else "span"
    for tag in tags[1:]:
        inner = span.makeelement(tag)
        inner.text, span.text = span.text, None
        inner.extend(span)
        span.append(inner)
