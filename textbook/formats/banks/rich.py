"""A question's text, however the bank spells it, as safe HTML with its formulas and pictures."""

import posixpath
import re
from collections.abc import Mapping
from functools import cache, cached_property
from html import escape, unescape
from typing import TYPE_CHECKING, Literal
from urllib.parse import unquote

from textbook.formats.addresses import REMOTE, join
from textbook.formats.data import Skipped
from textbook.formats.markup import INVISIBLE, parse_html
from textbook.formats.mathml import latex_to_mathml
from textbook.formats.media import Media
from textbook.formats.sanitise import sanitise
from textbook.formats.source import Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Style = Literal["plain", "html", "markdown", "auto"]

_FORMULA = (
    r"\\\((?P<inline>(?:(?!\\\().)+?)\\\)"
    r"|\\\[(?P<block>(?:(?!\\\[).)+?)\\\]"
    r"|\$\$(?P<dollars>[^$]+)\$\$"
)
_FORMULA_IN_HTML = re.compile(
    rf"<(pre|code|math)\b(?:.*?</\1>|.*)|</?[a-z][^<>]*>|{_FORMULA}", re.S
)
_MARKUP = re.compile(
    r"</(?:p|b|i|u|a|em|strong|su[bp]|span|div|pre|code|li|table|math)>"
    r"|\S\s*<br ?/?>\s*\S|<img\s[^<>]*src=|&(?:lt|gt|amp|nbsp|quot);",
    re.I,
)
_LONE_TAG = re.compile(r"\s*</\w+>\s*")  # an answer about HTML
_FILE_BASE = re.compile(r"^(?:@@PLUGINFILE@@|\$IMS[-_]CC[-_]FILE_?BASE\$|@X@.*@X@)/?")


class RichText:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.media = Media(source)
        self.base = ""  # the file being read, which the pictures' addresses start from
        self.where = ""

    def html(self, text: str, style: Style, files: Mapping[str, bytes] | None = None) -> str:
        """`files` are those that the bank holds inside the text itself, by name."""
        text = INVISIBLE.sub("", text)
        if style == "auto":
            style = "html" if _MARKUP.search(text) and not _LONE_TAG.fullmatch(text) else "plain"
        if style == "plain":
            text = _escaped(text)
        elif style == "markdown":
            text = _markdown().render(re.sub(_FORMULA, _shielded, text, flags=re.S))
        marked = with_formulas(text)
        if marked == text and (style == "plain" or not re.search(r"[<>&]", text)):
            return text.strip()
        root = parse_html(marked)
        for picture in list(root.iter("img")):
            if latex := _equation(picture.attrib):
                formula = parse_html(latex_to_mathml(latex))[0]
                formula.tail = picture.tail
                picture.getparent().replace(picture, formula)
            else:
                picture.set("src", self._address(picture.get("src", "").strip(), files or {}))
        for link in root.iter("a"):
            if _FILE_BASE.match(href := unquote(link.get("href", ""))):
                why = f"The attached file {posixpath.basename(href)} is left out of the question."
                self.media.skipped.append(Skipped(self.where, why))
        self.media.embed(root, self.base)
        return sanitise(root)

    def _address(self, href: str, files: Mapping[str, bytes]) -> str:
        if not href or href.startswith("data:") or REMOTE.match(href):
            return href
        path = join("", _FILE_BASE.sub("", unquote(href)))
        name = posixpath.basename(path)
        if name in files:
            return self.media.add(files[name], f"{self.where}: {name}") or ""
        if self.source.resolve(self.base, href):
            return href
        # Packages name a picture from a root of their own, and Blackboard by a number alone.
        namesakes = self._by_name.get(name.casefold(), [])
        found = next((n for n in namesakes if f"/{n}".endswith(f"/{path}")), None)
        if found := found or (namesakes[0] if len(namesakes) == 1 else None):
            return self.media.load(found) or ""
        return path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self.source.names:
            number = re.search(r"(xid-\d+_\d+)\.(?!.*xml$)", name)
            short = number[1] if number else posixpath.basename(name)
            names.setdefault(short.casefold(), []).append(name)
        return names


def with_formulas(html: str) -> str:
    """With its LaTeX as MathML, except in code."""
    return _FORMULA_IN_HTML.sub(_formula, html)


def _escaped(text: str) -> str:
    lines = (line.rstrip() for line in escape(text.strip(), quote=False).splitlines())
    return "<br>".join("&nbsp;" * (len(ln) - len(ln.lstrip())) + ln.lstrip() for ln in lines)


def _shielded(formula: re.Match[str]) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", formula[0])


def _formula(match: re.Match[str]) -> str:
    latex = match["inline"] or match["block"] or match["dollars"]
    if not latex or not latex.strip():
        return match[0]
    latex = unescape(re.sub(r"<br ?/?>|</?(?:p|span)\b[^<>]*>|&nbsp;", " ", latex))
    return latex_to_mathml(latex, display=not match["inline"])


def _equation(picture: Mapping[str, str]) -> str:
    """The LaTeX behind a picture that Canvas drew of a formula."""
    address = picture.get("src", "").partition("?")[0].partition("/equation_images/")[2]
    return picture.get("data-equation-content") or unquote(unquote(address))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"])
