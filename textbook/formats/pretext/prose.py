"""PreTeXt's paragraphs, formulas, code, figures and tables as HTML."""

import posixpath
import re
from collections.abc import Callable
from html import escape
from textwrap import dedent

from lxml.etree import _Element

from textbook.formats.data import Skipped
from textbook.formats.html.macros import Macros
from textbook.formats.mathml import latex_to_mathml
from textbook.formats.pretext.includes import place_of
from textbook.formats.pretext.labels import name_of, number_blocks
from textbook.formats.pretext.tags import BOXES, FIGURES, FOLDED, NOT_IMPORTED, SIGNS, TAGS, UNSHOWN
from textbook.formats.source import Source

PICTURE_SUFFIXES = ("", ".svg", ".png", ".jpg", ".jpeg")


class Prose:
    def __init__(self, root: _Element, source: Source, skipped: list[Skipped]) -> None:
        self.skipped = skipped
        self.footnotes: list[str] = []  # those that wait for the end of their passage
        self._footnote_count = 0
        self._labels = number_blocks(root)
        self._named = {name_of(element): element for element in root.iter("*")}
        self._macros = Macros()
        for macros in root.iterfind("docinfo/macros"):
            self._macros.learn(re.sub(r"(?<!\\)%.*", "", macros.text or ""))
        self._files: dict[str, list[str]] = {}
        for name in source.names:
            self._files.setdefault(posixpath.basename(name), []).append(name)
        self._writers: dict[str, Callable[[_Element], str]] = {
            **dict.fromkeys(("m", "me", "men", "md", "mdn"), self._formula),
            **dict.fromkeys(("pre", "cd", "program", "console", "sage"), self._code),
            **dict.fromkeys((*BOXES, "outcomes", "proof", "case", "task"), self._box),
            **dict.fromkeys(FOLDED, self._folded),
            **dict.fromkeys(FIGURES, self._figure),
            **dict.fromkeys(NOT_IMPORTED, self._interactive),
            "p": self._paragraph,
            "ol": self._numbered,
            "li": self._item,
            "dl": self._entries,
            "gi": self._glossary_entry,
            "cell": self._cell,
            "image": self._image,
            "xref": self._reference,
            "url": self._link,
            "fn": self._footnote,
            "unit": lambda unit: escape(f" {unit.get('prefix', '')}{unit.get('base', '')}"),
        }

    def html(self, element: _Element) -> str:
        if element.tag in UNSHOWN:
            return ""
        if element.tag in SIGNS and not len(element):
            return SIGNS[element.tag]
        if writer := self._writers.get(element.tag):
            return writer(element)
        if tag := TAGS.get(element.tag):
            stressed = (
                tag == "dfn" and next(element.iterancestors("cell", "title"), None) is not None
            )
            return _tag("strong" if stressed else tag, element, self.inner(element))
        return self.inner(element)

    def inner(self, element: _Element | None) -> str:
        if element is None:
            return ""
        parts = (self.html(child) + escape(child.tail or "") for child in element)
        return escape(element.text or "") + "".join(parts)

    def title(self, element: _Element) -> str:
        return self.inner(element.find("title")).strip()

    def _paragraph(self, element: _Element) -> str:
        html = self.inner(element)
        holds_blocks = re.search(r"<(?:[uod]l|pre|div|table|figure|p|aside|blockquote)[ >]", html)
        return _tag("div" if holds_blocks else "p", element, html)

    def _formula(self, element: _Element) -> str:
        rows = [_latex(row) for row in element.iterfind("*") if row.tag in ("mrow", "intertext")]
        latex = (
            r"\begin{align*}" + r" \\ ".join(rows) + r"\end{align*}" if rows else _latex(element)
        )
        html = latex_to_mathml(self._macros.expand(latex), element.tag != "m")
        named = (e for e in element.iter("me", "men", "md", "mdn", "mrow") if name_of(e))
        return "".join(_tag("span", e, "") for e in named) + html

    def _code(self, element: _Element) -> str:
        parts = [e for e in element if e.tag in ("cline", "code", "input", "output", "prompt")]
        texts = ["".join(map(str, part.itertext())) for part in parts or [element]]
        if element.find("cline") is None:
            texts = [dedent(text).strip("\n").rstrip() for text in texts]
        return _tag("pre", element, "<code>" + escape("\n".join(texts)) + "</code>")

    def _box(self, element: _Element) -> str:
        kind = "" if element.tag in ("assemblage", "task", "aside") else element.tag.title()
        title = ": ".join(filter(None, (self._labels.get(element, kind), self.title(element))))
        html = (title and f'<p class="note-title">{title}</p>') + self.inner(element)
        if element.tag in ("proof", "case", "task"):
            return _tag("div", element, html)
        return _tag("aside", element, html, "example" if element.tag == "example" else "note")

    def _folded(self, element: _Element) -> str:
        summary = f"<summary>{self.title(element) or element.tag.title()}</summary>"
        return _tag("details", element, summary + self.inner(element), "solution")

    def _figure(self, element: _Element) -> str:
        caption = self.inner(element.find("caption")).strip() or self.title(element)
        caption = caption or self.inner(element.find("tabular/title"))
        if not re.match(r"(?:<\w+>)*(?:Figure|Table|Listing) \d", caption):
            caption = f"<b>{self._labels.get(element, '')}.</b> {caption}".removeprefix("<b>.</b>")
        html = self.inner(element)
        if element.tag == "table" and html.count("<table") == 1:
            html = re.sub("<table[^>]*>", lambda m: f"{m[0]}<caption>{caption}</caption>", html)
            return _tag("div", element, html)
        return _tag("figure", element, f"{html}<figcaption>{caption}</figcaption>")

    def _numbered(self, element: _Element) -> str:
        marker = re.search("[aAiI]", element.get("marker") or element.get("label", ""))
        return f'<ol type="{marker[0] if marker else 1}">{self.inner(element)}</ol>'

    def _item(self, element: _Element) -> str:
        title = self.title(element)
        return _tag("li", element, (title and f"<p><b>{title}</b></p>") + self.inner(element))

    def _entries(self, element: _Element) -> str:
        return _tag("dl", element, "".join(map(self._entry, element.iterfind("li"))))

    def _glossary_entry(self, element: _Element) -> str:
        return _tag("dl", element, self._entry(element), "glossary")

    def _entry(self, element: _Element) -> str:
        return f"<dt>{self.title(element)}</dt><dd>{self.inner(element)}</dd>"

    def _cell(self, element: _Element) -> str:
        row = element.getparent()
        tag = "th" if row is not None and row.get("header") in ("yes", "vertical") else "td"
        span = f' colspan="{escape(element.get("colspan", ""))}"' if element.get("colspan") else ""
        return f"<{tag}{span}>{self.inner(element)}</{tag}>"

    def _image(self, element: _Element) -> str:
        described = element.find("shortdescription"), element.find("description")
        alt = next((" ".join(_latex(e).split()) for e in described if e is not None), "")
        drawn = next((name for child in element if (name := name_of(child))), name_of(element))
        wanted = element.get("source") or drawn
        found = self._find_picture(wanted)
        if not found and not element.get("source"):
            why = "This picture is drawn from code. Build it with PreTeXt and upload it too."
            self.skipped.append(Skipped(place_of(element), why))
            return f'<span class="missing-picture">{escape(alt) or "Picture"}</span>'
        return f'<img src="{escape(found or wanted)}" alt="{escape(alt)}">'

    def _find_picture(self, wanted: str) -> str:
        """Pictures lie in whichever folder the project's publication file names."""
        for suffix in PICTURE_SUFFIXES if wanted else ():
            path = posixpath.normpath(f"/{wanted}{suffix}")
            for name in self._files.get(posixpath.basename(path), ()):
                if f"/{name}".endswith(path):
                    return name
        return ""

    def _interactive(self, element: _Element) -> str:
        if video := element.get("youtube"):
            address = f"https://www.youtube.com/watch?v={escape(video)}"
            return f'<p><a href="{address}">Watch the video</a></p>'
        why = f"Interactive content ({element.tag}) is not imported."
        self.skipped.append(Skipped(place_of(element), why))
        return ""

    def _reference(self, element: _Element) -> str:
        name = re.split(r"[\s,]", element.get("ref") or element.get("first", ""))[0]
        target = self._named.get(name) if name else None
        own, label = self.inner(element).strip(), ""
        if target is not None:
            title = target.find("title")  # as bare text: a title may refer to itself
            named = "" if title is None else escape(" ".join(_latex(title).split()))
            kind = "the equation" if target.tag in ("me", "men", "md", "mrow") else target.tag
            label = named if element.get("text") == "title" else self._labels.get(target, named)
            label = label or kind
        if own and element.get("text") != "custom" and target in self._labels:
            own += " " + label.rpartition(" ")[2]
        text = own or label or escape(element.get("provisional", name))
        return f'<a href="#{escape(name)}">{text}</a>'

    def _link(self, element: _Element) -> str:
        address = escape(element.get("href", ""))
        return f'<a href="{address}">{self.inner(element).strip() or address}</a>'

    def _footnote(self, element: _Element) -> str:
        self._footnote_count += 1
        number, text = self._footnote_count, self.inner(element)
        mark = f'<sup class="footnote-mark">{number}</sup>'
        self.footnotes.append(f'<aside class="footnote" id="fn-{number}">{mark} {text}</aside>')
        return f'<sup class="footnote-mark"><a href="#fn-{number}">{number}</a></sup>'


def _tag(tag: str, element: _Element, html: str, style: str = "") -> str:
    name = name_of(element)
    attributes = (name and f' id="{escape(name)}"') + (style and f' class="{style}"')
    return f"<{tag}{attributes}>{html}</{tag}>"


def _latex(element: _Element) -> str:
    inner = (
        (r"\underline{\qquad}" if child.tag in ("fillin", "var") else _latex(child))
        + (child.tail or "")
        for child in element
    )
    latex = (element.text or "") + "".join(inner)
    return rf"\text{{{latex}}}" if element.tag == "intertext" else latex
