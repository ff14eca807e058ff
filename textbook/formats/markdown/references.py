"""Citations and cross-references, as Quarto and MyST write them, in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape, unescape

from textbook.formats.data import Question
from textbook.formats.markdown.context import Context
from textbook.formats.outline import Block, Item
from textbook.formats.source import Source

KEY = r"\w+(?:[:./-]\w+)*"
KINDS = {"fig": "figure", "tbl": "table", "sec": "section", "eq": "equation", "lst": "listing"}
UNFILLED = re.compile(r'<a href="([^"#]*)#?([^"]*)"></a>')


def reference(name: str, words: str = "") -> str:
    """A link to an id anywhere in the book. `fill_references` gives it words if it has none."""
    return f'<a href="#{escape(name)}">{escape(words)}</a>'


def fill_references(items: list[Item], context: Context) -> Iterator[Item]:
    def words(link: re.Match[str]) -> str:
        name = unescape(link[2] or link[1])
        kind = KINDS.get(name.partition("-")[0])
        fallback = f"the {kind}" if kind else re.sub(r"\.\w+$|.*[/:]", "", name).replace("_", " ")
        return f"{link[0].removesuffix('</a>')}{escape(context.labels.get(name) or fallback)}</a>"

    for item in items:
        if isinstance(item, Block | Question):
            item = replace(item, html=UNFILLED.sub(words, item.html))
        yield item


def cite(key: str, context: Context, form: str = "{name}, {year}") -> str:
    """Without a bibliography, a key such as `fisher_design_1935` still gives a name and a year."""
    if key.partition("-")[0].lower() in KINDS:
        return reference(key[0].lower() + key[1:])
    name, year = context.citations.get(key) or _from_key(key)
    return escape(form.format(name=name, year=year) if year else name)


def cite_group(text: str, context: Context) -> str:
    """Pandoc's `[see @a, p. 3; -@b]`, given without its brackets."""
    parts = re.split(rf"(-?)@({KEY})", text)
    html = escape(parts[0])
    for minus, key, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        html += cite(key, context, "{year}" if minus else "{name}, {year}") + escape(after)
    return html if html.startswith("<a ") else f"({html})"


def read_bibliography(source: Source) -> dict[str, tuple[str, str]]:
    citations = {}
    for name in source.ending(".bib"):
        for entry in re.split(r"^@\w+\s*\{", source.text(name), flags=re.M)[1:]:
            authors = re.search(r"\b(?:author|editor)\s*=\s*(.+)", entry, re.I)
            year = re.search(r"\b(?:year|date)\s*=\W*(\d{4})", entry, re.I)
            if authors and year:
                citations[entry.partition(",")[0].strip()] = _surnames(authors[1]), year[1]
    return citations


def _surnames(authors: str) -> str:
    names = re.sub(r'\\\W|[{}"\\]', "", authors).rstrip(", ").split(" and ")
    last = [name.split(",")[0] if "," in name else name.rpartition(" ")[2] for name in names]
    return f"{last[0]} et al." if len(last) > 2 else " & ".join(last)


def _from_key(key: str) -> tuple[str, str]:
    name, year = re.match(r"[^\W\d_]*", key), re.search(r"(?:1[5-9]|20)\d\d", key)
    surname = (name and name[0]) or key
    return surname[0].upper() + surname[1:], year[0] if year else ""
