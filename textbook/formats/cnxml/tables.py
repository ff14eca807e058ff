"""CALS tables, whose cells span columns by name, as HTML rows."""

from collections.abc import Callable
from html import escape

from textbook.formats.cnxml.elements import Element


def table_rows(table: Element, content: Callable[[Element], str]) -> str:
    html = []
    for group in table.iterchildren("tgroup"):
        columns = {
            spec.get("colname"): _count(spec.get("colnum")) or place
            for place, spec in enumerate(group.iterchildren("colspec"), 1)
        }
        spans = {span.get("spanname"): span for span in group.iterchildren("spanspec")}
        for part in (*group.findall("thead"), *group.findall("tbody"), *group.findall("tfoot")):
            tag = "th" if part.tag == "thead" else "td"
            html.append(f"<{part.tag}>")
            for row in part.iterchildren("row"):
                cells = (
                    f"<{tag}{_attributes(entry, columns, spans)}>{content(entry)}</{tag}>"
                    for entry in row
                )
                html.append(f"<tr>{''.join(cells)}</tr>")
            html.append(f"</{part.tag}>")
    return "".join(html)


def _attributes(entry: Element, columns: dict[str, int], spans: dict[str, Element]) -> str:
    span: Element = spans.get(entry.get("spanname"), entry)
    first, last = columns.get(span.get("namest")), columns.get(span.get("nameend"))
    attributes = f' colspan="{last - first + 1}"' if first and last and last > first else ""
    if more := _count(entry.get("morerows")):
        attributes += f' rowspan="{more + 1}"'
    if entry.get("align") in ("center", "right"):
        attributes += f' align="{escape(entry.get("align"))}"'
    return attributes


def _count(value: str | None) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 5 else 0
