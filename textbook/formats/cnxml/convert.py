"""CNXML elements as HTML."""

import posixpath
import re
from collections.abc import Callable, Iterator
from html import escape

from textbook.formats.cnxml.collection import Module
from textbook.formats.cnxml.elements import Element, classes
from textbook.formats.cnxml.labels import Labels, note_name
from textbook.formats.cnxml.tables import table_rows
from textbook.formats.data import Skipped

BLOCKS = {
    *("para", "section", "div", "list", "figure", "subfigure", "table", "note", "example", "rule"),
    *("equation", "exercise", "problem", "solution", "commentary", "statement", "proof", "quote"),
    *("definition", "meaning", "preformat"),
}
SAME = {"sub": "sub", "sup": "sup", "cite-title": "cite", "foreign": "i"}
EFFECTS = {"bold": "strong", "strong": "strong", "underline": "u", "normal": "span"}
LIST_TYPES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}


class Converter:
    """Converts the elements of one module, and gathers its footnotes on the way."""

    def __init__(self, module: Module, labels: Labels) -> None:
        self.module, self.labels = module, labels
        self.skipped: list[Skipped] = []
        self._footnotes: list[str] = []
        self._footnote_count = 0

    def html(self, element: Element) -> str:
        if convert := CONVERTERS.get(element.tag):
            return convert(self, element)
        if tag := SAME.get(element.tag):
            return f"<{tag}>{self.inline(element)}</{tag}>"
        if element.tag in BLOCKS:
            return self._anchor(element) + self._title(element) + self.flow(element)
        return self.inline(element)

    def inline(self, element: Element) -> str:
        parts = [escape(element.text or "", quote=False)]
        for child in element:
            parts += [self.html(child), escape(child.tail or "", quote=False)]
        return "".join(parts)

    def flow(self, element: Element) -> str:
        return "".join(self.pieces(element))

    def pieces(self, parent: Element, keep: str = "") -> Iterator[str | Element]:
        """The content as blocks of HTML, but for children with the tag `keep`."""
        run = escape(parent.text or "", quote=False)
        for child in parent:
            if _is_block(child):
                yield from _paragraph(run)
                run = ""
                if child.tag == keep:
                    yield child
                elif child.tag in ("para", "div"):
                    yield from filter(None, (self._anchor(child), self._title(child)))
                    yield from self.pieces(child, keep)
                else:
                    yield self.html(child)
            elif child.tag not in ("title", "label", "caption"):
                run += self.html(child)
            run += escape(child.tail or "", quote=False)
        yield from _paragraph(run)

    def take_footnotes(self) -> list[str]:
        footnotes, self._footnotes = self._footnotes, []
        return footnotes

    def _id(self, element: Element) -> str:
        return f' id="{escape(element.get("id"))}"' if self.labels.is_linked(element) else ""

    def _anchor(self, element: Element) -> str:
        return f"<span{self._id(element)}></span>" if self._id(element) else ""

    def _child(self, element: Element, tag: str) -> str:
        child = element.find(tag)
        return "" if child is None else self.inline(child).strip()

    def _title(self, element: Element) -> str:
        title = self._child(element, "title")
        return title and f"<p><b>{title}</b></p>"

    def _caption(self, element: Element) -> str:
        number, title = self.labels.number(element), self._child(element, "title")
        label = number and f'<span class="label">{number}</span>'
        return " ".join(
            filter(None, (label, title and f"<b>{title}</b>", self._child(element, "caption")))
        )

    def _emphasis(self, element: Element) -> str:
        effect = element.get("effect", "bold")
        if effect == "smallcaps":
            return f'<span class="small-caps">{self.inline(element)}</span>'
        tag = EFFECTS.get(effect, "em")
        return f"<{tag}>{self.inline(element)}</{tag}>"

    def _term(self, element: Element) -> str:
        """Without emphasis, it is only an entry for the printed index."""
        if "emphasis" in element.get("class", ""):
            return self.inline(element)
        return f"<dfn{self._id(element)}>{self.inline(element)}</dfn>"

    def _link(self, link: Element) -> str:
        words, href = self.inline(link), link.get("url") or link.get("resource")
        if href and href.startswith("#") and not words.strip():
            self.skipped.append(Skipped(self.module.place(link), "A link to an outside service."))
            return ""
        if not href:
            other = self.labels.modules.get(link.get("document") or self.module.id)
            file = other and posixpath.relpath(other.file, posixpath.dirname(self.module.file))
            href = f"{file}#{link.get('target-id', '')}" if file else ""
            words = words if words.strip() else escape(self.labels.words(self.module, link))
        return f'<a href="{escape(href)}">{words if words.strip() else escape(href)}</a>'

    def _list(self, element: Element) -> str:
        items = element.findall("item")
        if element.get("display") == "inline":
            lettered = "alpha" in element.get("number-style", "")
            marks = (f"{chr(ord('a') + n % 26)}. " if lettered else "" for n in range(len(items)))
            return "; ".join(next(marks) + self.inline(item).strip() for item in items)
        kind = element.get("list-type") or element.get("type")
        tag, attributes = "ul", self._id(element)
        if kind == "enumerated":
            style, start = element.get("number-style"), escape(element.get("start-value", "1"))
            tag = "ol"
            attributes += f' type="{LIST_TYPES.get(style, "1")}" start="{start}"'
        elif kind == "labeled-item" or element.get("bullet-style") == "none":
            attributes += ' class="plain-list"'
        lines = "".join(f"<li{self._id(item)}>{self.inline(item)}</li>" for item in items)
        html, title = f"<{tag}{attributes}>{lines}</{tag}>", self._title(element)
        return f"<div>{title}{html}</div>" if title else html

    def _figure(self, element: Element) -> str:
        content = "".join(
            self.html(c) for c in element if c.tag not in ("title", "label", "caption")
        )
        caption = self._caption(element)
        caption = caption and f"<figcaption>{caption}</figcaption>"
        return f"<figure{self._id(element)}>{content}{caption}</figure>"

    def _media(self, media: Element) -> str:
        shown = [child for child in media if child.get("src") and child.get("for") != "pdf"]
        if not shown:
            return ""
        address, alt = escape(shown[0].get("src")), escape(media.get("alt", ""))
        if shown[0].tag == "image":
            return f'<img{self._id(media)} src="{address}" alt="{alt}">'
        return f'<iframe src="{address}"></iframe>'

    def _table(self, table: Element) -> str:
        caption = self._caption(table)
        caption = caption and f"<caption>{caption}</caption>"
        return f"<table{self._id(table)}>{caption}{table_rows(table, self.inline)}</table>"

    def _note(self, note: Element) -> str:
        content = self.flow(note)
        if not content:
            return ""
        worked = note.tag == "example" or "worked-example" in classes(note)
        label = self.labels.number(note) or self._child(note, "label") or escape(note_name(note))
        title = self._child(note, "title")
        if title.lower().startswith(label.lower()):
            label = ""
        title = ": ".join(filter(None, (label, title)))
        title = title and f'<p class="note-title">{title}</p>'
        kind = "note example" if worked else "note"
        return f'<aside{self._id(note)} class="{kind}">{title}{content}</aside>'

    def _solution(self, solution: Element) -> str:
        title = self._title(solution) or "<p><b>Solution</b></p>"
        return f'<div class="solution">{title}{self.flow(solution)}</div>'

    def _equation(self, equation: Element) -> str:
        if len(equation) == 1 and not f"{equation.text or ''}{equation[0].tail or ''}".strip():
            equation[0].set("display", "block")
        content = self.inline(equation)
        if self._id(equation) and (number := self.labels.number(equation)):
            content += f' <span class="label">({number.split()[-1]})</span>'
        return f'<div{self._id(equation)} class="equation">{content}</div>'

    def _math(self, element: Element) -> str:
        attributes = "".join(f' {k}="{escape(v)}"' for k, v in element.items() if k.isalpha())
        text = escape(element.text, quote=False) if element.text and not len(element) else ""
        return (
            f"<{element.tag}{attributes}>{text}{''.join(map(self._math, element))}</{element.tag}>"
        )

    def _code(self, code: Element) -> str:
        html = f"<code>{self.inline(code)}</code>"
        return f"<pre{self._id(code)}>{html}</pre>" if _is_block(code) else html

    def _quote(self, quote: Element) -> str:
        if _is_block(quote):
            return f"<blockquote{self._id(quote)}>{self.flow(quote)}</blockquote>"
        return f"<q>{self.inline(quote)}</q>"

    def _definition(self, definition: Element) -> str:
        meanings = "".join(f"<dd>{self.inline(m)}</dd>" for m in definition.iterchildren("meaning"))
        term = self._child(definition, "term")
        return f'<dl{self._id(definition)} class="glossary"><dt>{term}</dt>{meanings}</dl>'

    def _footnote(self, footnote: Element) -> str:
        self._footnote_count += 1
        number = self._footnote_count
        back = f'<a href="#noted-{number}">{number}.</a>'
        self._footnotes.append(
            f'<div class="footnote" id="footnote-{number}">{back} {self.inline(footnote)}</div>'
        )
        link = f'<a href="#footnote-{number}">{number}</a>'
        return f'<sup class="footnote-mark" id="noted-{number}">{link}</sup>'


CONVERTERS: dict[str, Callable[[Converter, Element], str]] = {
    "code": Converter._code,
    "definition": Converter._definition,
    "emphasis": Converter._emphasis,
    "equation": Converter._equation,
    "example": Converter._note,
    "figure": Converter._figure,
    "footnote": Converter._footnote,
    "label": lambda converter, label: converter.inline(label) + " ",
    "link": Converter._link,
    "list": Converter._list,
    "math": Converter._math,
    "media": Converter._media,
    "newline": lambda converter, newline: "<br>",
    "note": Converter._note,
    "preformat": Converter._code,
    "quote": Converter._quote,
    "rule": Converter._note,
    "solution": Converter._solution,
    "space": lambda converter, space: " ",
    "subfigure": Converter._figure,
    "table": Converter._table,
    "term": Converter._term,
}


def _is_block(element: Element) -> bool:
    if element.tag == "code":
        return element.get("display") == "block"
    return element.tag in BLOCKS and element.get("display") != "inline"


def _paragraph(html: str) -> Iterator[str]:
    html = re.sub(r"^(?:\s|<br>)+", "", html).rstrip().removesuffix("<br>")
    if html:
        yield f"<p>{html}</p>"
