"""Word's paragraphs and tables as HTML blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from lxml.etree import _Element

from textbook.formats.docx.parts import Format, Marker, Numbering, W, format_of, number
from textbook.formats.docx.runs import Runs, bookmark
from textbook.formats.html.assemble import OWN_CONTENTS
from textbook.formats.markup import plain_text

KINDS = {  # by the name of the style, or of one that it is based on
    "contents": r"toc ?(\d|heading)|table of figures",
    "title": r"title",
    "byline": r"subtitle|author|date",
    "caption": r"((image|table|figure) )?caption",
    "dt": r"definition term|glossary term",
    "dd": r"(glossary )?definition",
    "code": r"(source |html |program )?(code|preformatted|listing|verbatim)( ?(block|text))?",
    "quote": r"(intense |block ?)?quot(e|ations?)|block text",
    "note": r"(note|tip|warning|sidebar|callout|box)( ?(box|text))?",
}
MARKUP = {
    "contents": "",
    "title": '<p class="book-title"><strong>{}</strong></p>',
    "byline": '<p class="byline">{}</p>',
    "caption": '<p class="caption">{}</p>',
    "dt": "<dt>{}</dt>",
    "dd": "<dd>{}</dd>",
    "code": "{}\n",
    "table": "{}",
}
GROUPS = {
    "dt": "<dl>{}</dl>",
    "code": "<pre><code>{}</code></pre>",
    "quote": "<blockquote>{}</blockquote>",
    "note": '<aside class="note">{}</aside>',
}
ONLY_CODE = re.compile(r"\s*<code>[^<]*(?:<br>[^<]*)*</code>\s*")


@dataclass(frozen=True, slots=True)
class Paragraph:
    kind: str
    html: str
    marker: Marker | None = None

    @property
    def group(self) -> str:
        return "list" if self.marker else "dt" if self.kind == "dd" else self.kind


class Blocks:
    def __init__(self, runs: Runs, numbering: Numbering) -> None:
        self.runs, self.numbering = runs, numbering
        self._anchors = ""  # bookmarks that wait for a paragraph

    def html(self, parent: _Element) -> str:
        html = []
        for group, members in groupby(self._paragraphs(parent), lambda p: p.group):
            if group == "list":
                html.append(_list(list(members)))
            else:
                html.append(GROUPS.get(group, "{}").format("".join(p.html for p in members)))
        return "".join(html)

    def _paragraphs(self, parent: _Element) -> Iterator[Paragraph]:
        for child in parent:
            if child.tag == f"{W}p":
                yield from self._paragraph(child)
                boxes, self.runs.boxes = self.runs.boxes, []
                yield from (Paragraph("note", self.html(box)) for box in boxes)
            elif child.tag == f"{W}tbl":
                yield Paragraph("table", self._table(child))
            elif child.tag == f"{W}bookmarkStart":
                self._anchors += bookmark(child)
            elif child.tag == f"{W}altChunk":
                self.runs.skip("An inserted file is left out. Save the document again in Word.")
            elif child.tag not in (f"{W}del", f"{W}moveFrom", f"{W}sdtPr"):
                yield from self._paragraphs(child)

    def _paragraph(self, element: _Element) -> Iterator[Paragraph]:
        own = format_of(element.find(f"{W}pPr"))
        style = self.runs.styles[own.get("pStyle", "Normal")]
        form = self.runs.styles.defaults | style.format | own
        kind = _kind(style.names, form)
        if kind == "contents":
            self.runs.skipped.append(OWN_CONTENTS)
        inherited = form if kind == "p" else {}  # the look of any other kind is the site's to give
        html = self.runs.html(element, inherited, plain=kind in ("code", "dt"))
        if kind != "code" and not re.sub(r'<span id="[^"]*"></span>|<br>|\s', "", html):
            self._anchors += html.replace("<br>", "").strip()
            return
        marker = self.numbering.next_marker(form) if kind == "p" else None
        if kind == "p" and not marker and ONLY_CODE.fullmatch(html):
            kind, html = "code", re.sub("</?code>", "", html)
        html, self._anchors = self._anchors + html, ""
        if re.fullmatch(r"h\d", kind):
            self.runs.place = plain_text(html) or self.runs.place
            yield Paragraph(kind, f"<{kind}>{html}</{kind}>")
        elif kind in MARKUP:
            lines = html.replace("<br>", "\n") if kind == "code" else html
            yield Paragraph(kind, MARKUP[kind].format(lines))
        else:
            points = min(self.runs.sizes, default=0) / 2
            yield Paragraph(kind, f'<p data-size="{points}">{html}</p>', marker)

    def _table(self, table: _Element) -> str:
        rows: list[list[_Cell]] = []
        above: dict[int, _Cell] = {}  # by column
        for row in _own(table, "tr"):
            form = format_of(row.find(f"{W}trPr"))
            if "del" in form:
                continue
            rows.append([])
            tag = "th" if form.get("tblHeader", "0") not in ("0", "false", "off") else "td"
            column = number(form.get("gridBefore"))
            for cell in _own(row, "tc"):
                form = format_of(cell.find(f"{W}tcPr"))
                columns = number(form.get("gridSpan"), 1)
                if form.get("vMerge", "restart") != "restart" and column in above:
                    above[column].rows += 1
                else:
                    above[column] = _Cell(tag, self.html(cell), columns)
                    rows[-1].append(above[column])
                column += columns
        lines = "".join(f"<tr>{''.join(map(str, row))}</tr>" for row in rows)
        boxed = len(rows) == len(above) == 1 and rows[0] and "<h1" not in lines
        return GROUPS["note"].format(rows[0][0].html) if boxed else f"<table>{lines}</table>"


@dataclass(slots=True)
class _Cell:
    tag: str
    html: str
    columns: int
    rows: int = 1

    def __str__(self) -> str:
        spans = {"colspan": self.columns, "rowspan": self.rows}
        attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
        return f"<{self.tag}{attributes}>{self.html}</{self.tag}>"


def _own(parent: _Element, name: str) -> Iterator[_Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in parent:
        yield from [child] if child.tag == f"{W}{name}" else _own(child, name)


def _kind(style_names: tuple[str, ...], form: Format) -> str:
    for name in style_names:
        if heading := re.fullmatch(r"heading ?([1-9])", name):
            level = number(form.get("outlineLvl"), int(heading[1]) - 1)
            return f"h{min(level + 1, 6)}" if level < 9 else "p"
        if kind := next((k for k, names in KINDS.items() if re.fullmatch(names, name)), None):
            return kind
    level = number(form.get("outlineLvl"), 9)
    return f"h{min(level + 1, 6)}" if level < 9 else "p"


def _list(items: list[Paragraph]) -> str:
    html: list[str] = []
    opened: list[Marker] = []
    for item in items:
        marker = item.marker
        if not marker or not marker.tag:  # a further paragraph of the item above
            html.append(item.html)
            continue
        while opened and _ends(opened[-1], marker):
            html.append(f"</li></{opened.pop().tag}>")
        if opened and opened[-1].level == marker.level:
            opened.pop()
            html.append("</li>")
        else:
            start = f' start="{marker.number}"' if marker.tag == "ol" and marker.number != 1 else ""
            lettering = f' type="{marker.type}"' if marker.type else ""
            html.append(f"<{marker.tag}{start}{lettering}>")
        opened.append(marker)
        html.append(f"<li>{item.html}")
    return "".join(html + [f"</li></{marker.tag}>" for marker in reversed(opened)])


def _ends(last: Marker, new: Marker) -> bool:
    follows = new.tag == last.tag and (new.tag == "ul" or new.number == last.number + 1)
    return new.level < last.level or (new.level == last.level and not follows)
