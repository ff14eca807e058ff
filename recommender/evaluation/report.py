"""Results as a folder: one self-contained page, a CSV file for each table, and any other files."""

import re
from html import escape
from pathlib import Path

from recommender.evaluation.results import Cell, Results, Table, show
from textbook.formats.tables.writing import write_csv

STYLE = Path(__file__).with_name("report.css")


def write_report(results: Results, folder: Path) -> Path:
    """Writes the report, and gives the path of its page."""
    folder.mkdir(parents=True, exist_ok=True)
    names = [f"{n}-{_file_name(t.title.lower())}.csv" for n, t in enumerate(results.tables, 1)]
    for name, table in zip(names, results.tables, strict=True):
        rows = (list(record.values()) for record in table.records())
        (folder / name).write_text(write_csv(table.columns, rows), encoding="utf-8", newline="")
    files = {_file_name(name): text for name, text in results.files.items()}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    page = folder / "index.html"
    page.write_text(_page(results, names, list(files)), encoding="utf-8")
    return page


def _file_name(title: str) -> str:
    return re.sub(r"[^\w.]+", "-", title).strip("-.")[-100:]


def _page(results: Results, tables: list[str], files: list[str]) -> str:
    contents = "".join(
        f'<li><a href="#table-{number}">{escape(table.title)}</a></li>'
        for number, table in enumerate(results.tables)
    )
    sections = "".join(
        f'<section id="table-{number}"><h2>{escape(table.title)}</h2>'
        f'<div class="scroll" tabindex="0">{_table(table)}</div>'
        f'<p class="note">{escape(table.note)} <a href="{name}">CSV</a></p></section>'
        for number, (table, name) in enumerate(zip(results.tables, tables, strict=True))
    )
    if files:
        links = "".join(f'<li><a href="{name}">{name}</a></li>' for name in files)
        sections += f'<section><h2>Files</h2><ul class="columns">{links}</ul></section>'
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(results.title)}</title><style>{STYLE.read_text('utf-8')}</style>"
        f'<main><header><p class="kicker">Reread</p><h1>{escape(results.title)}</h1>'
        f'<nav><ol class="columns">{contents}</ol></nav></header>{sections}</main></html>'
    )


def _table(table: Table) -> str:
    kinds = ["text" if table.holds_text(i) else "number" for i in range(len(table.columns))]
    head = "".join(
        f'<th class="{kind}">{escape(name)}</th>'
        for kind, name in zip(kinds, table.columns, strict=True)
    )
    if table.plot:
        head += f'<th class="plot">{escape(table.plot)}, from 0 to 1</th>'
    records = table.records()
    best = max((v for r in records if isinstance(v := r.get(table.plot), float)), default=None)
    rows = []
    for record in records:
        cells = "".join(
            f'<td class="{kind}">{escape(show(cell))}</td>'
            for kind, cell in zip(kinds, record.values(), strict=True)
        )
        if table.plot:
            cells += f'<td class="plot">{_bar(record, table.plot)}</td>'
        leads = best is not None and record[table.plot] == best
        rows.append(f'<tr class="{"best" if leads else ""}">{cells}</tr>')
    kind = "detail" if table.detail else "figures"
    return f'<table class="{kind}"><thead><tr>{head}</thead><tbody>{"".join(rows)}</tbody></table>'


def _bar(record: dict[str, Cell], column: str) -> str:
    value, low, high = record[column], record.get("low"), record.get("high")
    if not isinstance(value, float):
        return ""
    marks = f'<rect class="track" width="100%" height="14"/><rect width="{value:.1%}" height="14"/>'
    if isinstance(low, float) and isinstance(high, float):
        marks += f'<line x1="{low:.1%}" x2="{high:.1%}" y1="7" y2="7"/>'
        marks += "".join(f'<line x1="{x:.1%}" x2="{x:.1%}" y1="3" y2="11"/>' for x in (low, high))
    return f'<svg height="14" aria-hidden="true">{marks}</svg>'
