"""The inside of a Word paragraph as HTML: text, links, pictures, equations and note marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from lxml import etree
from lxml.etree import _Element

from textbook.formats.data import Skipped
from textbook.formats.docx.equations import mathml
from textbook.formats.docx.parts import Format, Styles, W, format_of, number
from textbook.formats.markup import anchor_html

Piece = tuple[str, tuple[str, ...], str]  # where it links to, its tags, and its HTML

UNSHOWN = {"pPr", "rPr", "del", "moveFrom", "sdtPr", "sdtEndPr", "Fallback", "delText"}
CHARACTERS = {"tab": "\t", "cr": "<br>", "noBreakHyphen": "-"}
SWITCHES = {"b": "strong", "i": "em", "strike": "s"}
OFF = ("0", "false", "off")
MONOSPACE = re.compile(r"courier|consolas|menlo|monaco|mono(?!type)|lucida console", re.I)
TERM_STYLE = re.compile(r"(?:key|glossary|defined) ?(?:term|word)s?(?: char)?|term")
FIELD_LINK = re.compile(r'\s*(?:HYPERLINK\s+(\\l\s+)?"([^"]+)"|REF\s+(\S+))')
SYMBOL_FONT = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz£¥«¬\xad®¯³´¶·¸¹º»ÎÖÛÞåò",
    "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ≤∞↔←↑→↓≥×∂•÷≠≡≈∈√⇔⇒∑∫",
)
EMU_PER_PIXEL = 9525


@dataclass
class Runs:
    styles: Styles
    links: dict[str, str]
    skipped: list[Skipped]
    place: str = "The start"  # the last heading
    boxes: list[_Element] = field(default_factory=list)  # text boxes that wait for their turn
    sizes: list[int] = field(default_factory=list)  # of the last paragraph's text, in half points
    _fields: list[str] = field(default_factory=list)  # the codes of the open fields

    def html(self, paragraph: _Element, inherited: Format, plain: bool = False) -> str:
        self.sizes = []
        html = []
        for link, linked in groupby(self._pieces(paragraph, inherited, ""), lambda p: p[0]):
            groups = groupby(linked, lambda piece: () if plain else piece[1])
            inner = "".join(_tagged(tags, "".join(p[2] for p in same)) for tags, same in groups)
            html.append(f'<a href="{escape(link)}">{inner}</a>' if link else inner)
        return "".join(html)

    def skip(self, why: str) -> None:
        self.skipped.append(Skipped(self.place, why))

    def _pieces(self, parent: _Element, inherited: Format, link: str) -> Iterator[Piece]:
        for child in parent:
            name = _name(child)
            if child.tag == f"{W}r":
                yield from self._run(child, inherited, link)
            elif name == "oMath":
                formula = mathml(child, display=_name(parent) == "oMathPara")
                yield link, (), etree.tostring(formula, encoding="unicode", method="html")
            elif name == "bookmarkStart":
                yield link, (), bookmark(child)
            elif name == "hyperlink":
                anchor = child.get(f"{W}anchor")
                target = self._target(child, "id") + (f"#{anchor}" if anchor else "")
                yield from self._pieces(child, inherited, target)
            elif name not in UNSHOWN:
                own = _field_link(child.get(f"{W}instr", ""))
                yield from self._pieces(child, inherited, own or link)

    def _run(self, run: _Element, inherited: Format, link: str) -> Iterator[Piece]:
        own = format_of(run.find(f"{W}rPr"))
        style = self.styles[own.get("rStyle", "")]
        form = inherited | style.format | own
        if form.get("vanish", "0") not in OFF:
            if run.findtext(f"{W}t", "").strip():
                self.skip("Hidden text is left out.")
            return
        tags = _tags(form, style.names)
        for child in run:
            name = _name(child)
            target = link or (_field_link(self._fields[-1]) if self._fields else "")
            if name in ("t", "sym"):
                text = _text(child, form)
                self.sizes += [number(form.get("sz"), 20)] if text.strip() else []
                yield target, tags, escape(text, quote=False)
            elif name in CHARACTERS or (name == "br" and child.get(f"{W}type") != "page"):
                yield target, tags, CHARACTERS.get(name, "<br>")
            elif html := self._object(child, name):
                yield target, (), html

    def _object(self, element: _Element, name: str) -> str:
        if name in ("footnoteReference", "endnoteReference"):
            note = escape(f"{name.removesuffix('Reference')}-{element.get(f'{W}id')}")
            return f'<a role="doc-noteref" href="#{note}"></a>'
        if name in ("drawing", "pict", "object", "AlternateContent"):
            return self._drawing(element)
        if name == "commentReference":
            self.skip("Comments are left out.")
        kind = element.get(f"{W}fldCharType")
        if kind == "begin":
            self._fields.append("")
        elif kind == "end" and self._fields:
            self._fields.pop()
        elif name == "instrText" and self._fields:
            self._fields[-1] = (self._fields[-1] + (element.text or ""))[:2000]
        return ""

    def _drawing(self, drawing: _Element) -> str:
        etree.strip_elements(drawing, "{*}Fallback")
        boxes = [box for box in drawing.iter(f"{W}txbxContent") if not _in_box(box, drawing)]
        self.boxes += boxes
        pictures = [p for p in drawing.iter("{*}blip", "{*}imagedata") if not _in_box(p, drawing)]
        pictures = [next(picture.iter("{*}svgBlip"), picture) for picture in pictures]
        if not boxes and not pictures and drawing.find(".//{*}graphic") is not None:
            self.skip(
                "Word's charts, diagrams and shapes are not imported. Paste them as pictures."
            )
        described, extent = drawing.find(".//{*}docPr"), drawing.find(".//{*}extent")
        alt = "" if described is None else described.get("descr") or described.get("title", "")
        width = "" if extent is None or len(pictures) > 1 else extent.get("cx", "")
        size = (
            f' width="{int(width) // EMU_PER_PIXEL}"' if re.fullmatch("[0-9]{5,9}", width) else ""
        )
        sources = (self._target(picture, "embed", "id", "link") for picture in pictures)
        return "".join(f'<img src="{escape(s)}" alt="{escape(alt)}"{size}>' for s in sources)

    def _target(self, element: _Element, *attributes: str) -> str:
        keys = (str(v) for k, v in element.items() if str(k).rpartition("}")[2] in attributes)
        return next((self.links[key] for key in keys if key in self.links), "")


def bookmark(start: _Element) -> str:
    return anchor_html(start.get(f"{W}name", ""))


def _name(element: _Element) -> str:
    return element.tag.rpartition("}")[2]


def _in_box(element: _Element, drawing: _Element) -> bool:
    box = next(element.iterancestors(f"{W}txbxContent"), None)
    return box is not None and drawing in box.iterancestors()


def _field_link(code: str) -> str:
    found = FIELD_LINK.match(code)
    return "" if not found else f"#{found[3] or found[2]}" if found[1] or found[3] else found[2]


def _text(element: _Element, form: Format) -> str:
    code = element.get(f"{W}char", "")
    text = chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{4}", code) else element.text or ""
    if element.get(f"{W}font", form.get("rFonts")) != "Symbol":
        return text
    low = (chr(ord(c) & 0xFF) if "\uf020" <= c <= "\uf0ff" else c for c in text)
    return "".join(low).translate(SYMBOL_FONT)


def _tags(form: Format, style_names: tuple[str, ...]) -> tuple[str, ...]:
    if TERM_STYLE.fullmatch(style_names[0]):
        return ("dfn",)
    tags = [tag for switch, tag in SWITCHES.items() if form.get(switch, "0") not in OFF]
    if MONOSPACE.search(form.get("rFonts", "")) or "verbatim char" in style_names:
        tags.insert(0, "code")
    if form.get("vertAlign") in ("superscript", "subscript"):
        tags.append(form["vertAlign"][:3])
    return tuple(tags)


def _tagged(tags: tuple[str, ...], html: str) -> str:
    for tag in tags if html.strip() else ():
        html = f"<{tag}>{html}</{tag}>"
    return html
