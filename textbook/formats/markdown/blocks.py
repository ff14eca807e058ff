"""What Markdown's dialects add between paragraphs: `$$`, `:::`, targets and heading ids."""

import re
from html import escape

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from textbook.formats.markdown.inline import ATTRIBUTES, attribute, display_formula
from textbook.formats.markup import anchor_html

FORMULA_LINES = 200
FORMULA_END = re.compile(r"\s*(?:\{#([\w:-]+)\}|\(([\w:-]+)\))?\s*")
COLONS = re.compile(r"(:{3,})\s*(.*)")
NOTE = re.compile(r"(?:callout-?|^)(note|tip|warning|important|caution|info|danger|)\b(?<=[a-z])")
HEADING_ATTRIBUTES = re.compile(rf"({ATTRIBUTES})$")


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push_html(state: StateBlock, html: str, start: int, end: int) -> bool:
    token = state.push("html_block", "", 0)
    token.content, token.map = html + "\n", [start, end]
    state.line = end
    return True


def formula_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Taken before lists and headings are, since a formula's line may start with a minus."""
    if not _line(state, start).startswith("$$") or state.is_code_block(start):
        return False
    lines = [_line(state, start)[2:]]
    while "$$" not in lines[-1] and start + len(lines) < min(end, start + FORMULA_LINES):
        lines.append(_line(state, start + len(lines)))
    latex, closed, rest = "\n".join(lines).partition("$$")
    label = FORMULA_END.fullmatch(rest)
    if not closed or not label or re.search(r"\n\n+#", latex):
        return False
    html = display_formula(latex, label[1] or label[2] or "", state.env["context"])
    return _push_html(state, f'<div class="equation">{html}</div>', start, start + len(lines))


def colon_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A MyST directive, or the start or end of a Pandoc div."""
    found = COLONS.fullmatch(_line(state, start))
    if not found or silent:
        return bool(found)
    info, closers = found[2].rstrip(": "), state.env.setdefault("closers", [])
    if re.match(r"\{[\w:-]+\}", info):
        last = next((n for n in range(start + 1, end) if _line(state, n) == found[1]), end)
        token = state.push("fence", "code", 0)
        token.info, token.map = info, [start, last]
        token.content = state.getLines(start + 1, last, state.sCount[start], True)
        state.line = min(last + 1, end)
        return True
    if not info:
        return _push_html(state, closers.pop() if closers else "", start, start + 1)
    name = attribute(info, "id")
    html = anchor_html(name) if name else ""
    note = NOTE.search(info)
    if note:
        title = escape(attribute(info, "title") or note[1].title())
        html += f'<aside class="note"><p class="note-title">{title}</p>'
    closers.append("</aside>" if note else "")
    return _push_html(state, html, start, start + 1)


def myst_line_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `(target)=`, a `% comment` or a `+++` between cells."""
    if state.env["context"].dialect != "myst" or state.is_code_block(start):
        return False
    found = re.fullmatch(r"\(([^()]+)\)=|%.*|\+\+\+.*", _line(state, start))
    if not found or silent:
        return bool(found)
    _push_html(state, anchor_html(found[1]) if found[1] else "", start, start + 1)
    return True


def heading_attributes_rule(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (found := HEADING_ATTRIBUTES.search(inline.content)):
            inline.content = inline.content[: found.start()].rstrip()
            if name := attribute(found[1], "id"):
                opening.attrSet("id", name)
