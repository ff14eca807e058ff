"""One page of a web site, an EPUB or a converted document, and what its elements say they are."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from lxml.html import HtmlElement

from textbook.formats.markup import BLOCKS, parse_html, plain_text
from textbook.formats.source import Source

PREFIX = re.compile(r'xmlns:(\w+)="http://www.w3.org/[\w/]+/(?:MathML|svg|xhtml)"')


@dataclass(slots=True)
class Page:
    name: str
    body: HtmlElement

    @property
    def root(self) -> HtmlElement:
        return self.body.getroottree().getroot()

    @property
    def title(self) -> str:
        return " ".join(self.root.findtext(".//title", "").split())

    @property
    def language(self) -> str:
        return self.root.get("lang") or self.root.get("xml:lang") or self.body.get("lang", "")

    def meta(self, *names: str) -> list[str]:
        return [
            content
            for meta in self.root.iter("meta")
            if (meta.get("name") or meta.get("property", "")).lower() in names
            and (content := meta.get("content", "").strip())
        ]


def load_page(source: Source, name: str) -> Page:
    """XHTML too goes to the HTML parser, since many an EPUB is not well-formed."""
    text = source.text(name)
    for prefix in list(dict.fromkeys(PREFIX.findall(text)))[:10]:
        text = text.replace(f"<{prefix}:", "<").replace(f"</{prefix}:", "</")
    text = _rewritten(text, "<![CDATA[", "]]>", lambda inner: escape(inner, quote=False))
    text = _rewritten(text, "<math", "</math>", lambda inner: _compact(f"<math{inner}</math>"))
    return Page(name, parse_html(text, name))


def opening_markup(source: Source, name: str) -> str:
    """The ASCII at the start of any file, without comments: enough to tell its format by."""
    start = source.head(name, 16384).replace(b"\0", b"").decode("ascii", "ignore")
    return re.sub(r"<!--.*?(?:-->|\Z)|<\?[^<>]*>", "", start, flags=re.S).lstrip()


def _rewritten(text: str, opening: str, closing: str, rewrite: Callable[[str], str]) -> str:
    start, *pieces = text.split(opening)
    parts = (piece.partition(closing) for piece in pieces)
    return start + "".join(
        rewrite(inner) + rest if closed else opening + inner for inner, closed, rest in parts
    )


def _compact(math: str) -> str:
    """Converters pad MathML to several times its size, and every later step would pay for it."""
    math = re.sub(r">[ \t\n]+<", "><", math)
    math = re.sub(r' class="[^"<>]*"', "", math)
    return re.sub(r"<mrow>(<m[in]>[^<]*</m[in]>)</mrow>", r"\1", math)


def roles(element: HtmlElement) -> set[str]:
    """Its classes, and what EPUB, ARIA and HTMLBook attributes call it."""
    names = " ".join(element.get(name, "") for name in ("class", "epub:type", "role", "data-type"))
    return {name.removeprefix("doc-") for name in names.lower().split()}


def link_share(element: HtmlElement) -> float:
    """How much of its text is links. With no text at all, all of it is."""
    letters = len("".join(element.text_content().split()))
    linked = sum(len("".join(a.text_content().split())) for a in element.iterfind(".//a[@href]"))
    return linked / letters if letters else 1.0


def holds_blocks(element: HtmlElement) -> bool:
    return next(element.iterdescendants(*BLOCKS), None) is not None


def words_in(element: HtmlElement) -> int:
    return len(plain_text(element).split())


def empty(element: HtmlElement) -> None:
    """Leave only a place for links to land."""
    name = element.get("id")
    element.clear(keep_tail=True)
    element.tag = "span"
    if name:
        element.set("id", name)
