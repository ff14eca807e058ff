"""What Markdown's dialects add within a line: formulas, roles, citations and attributes."""

import re
from collections.abc import Callable
from html import escape

from markdown_it.rules_inline import StateInline

from textbook.formats.markdown.context import Context
from textbook.formats.markdown.references import KEY, cite, cite_group, reference
from textbook.formats.mathml import latex_to_mathml

Rewrite = Callable[[re.Match[str], Context], str | None]
ATTRIBUTES = r"\{ *(?:[#.=-]|[\w-]+=)[^{}\n]{0,2000}\}"
TEX_LIKE = re.compile(r"[\\^_=]|^ \w $")


def attribute(attributes: str, name: str) -> str:
    """One value out of `{#id key="value"}` or an R chunk's options."""
    if name == "id":
        found = re.search(r"(?:^|[\s{])#([\w:.-]+)", attributes)
        return found[1] if found else ""
    value = r"""(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\s,}]*))"""
    found = re.search(rf"(?<![\w.-]){name}\s*=\s*{value}", attributes)
    return (found[1] or found[2] or found[3] or "") if found else ""


def display_formula(latex: str, name: str, context: Context) -> str:
    label = re.search(r"\\label\{([^{}]*)\}", latex)
    name = name or (label[1] if label else "")
    latex = re.sub(r"\(\\#[\w:-]+\)", "", latex)
    html = latex_to_mathml(latex, True) + context.number(name, "Equation")
    return f'<span id="{escape(name)}">{html}</span>' if name else html


def _dollars(found: re.Match[str], context: Context) -> str | None:
    """Prices are no formula: "$5 or $6" has a space before its second sign, and a digit after."""
    latex = found[1]
    loose = latex != latex.strip()
    if loose and not (TEX_LIKE.search(latex) or context.dialect == "myst"):
        return None
    return latex_to_mathml(latex)


def _brackets(found: re.Match[str], context: Context) -> str | None:
    """Without any sign of TeX in them, they are only escaped brackets."""
    return display_formula(found[1], "", context) if TEX_LIKE.search(found[1]) else None


def _role(found: re.Match[str], context: Context) -> str:
    name, content = found[1], found[2]
    labelled = re.fullmatch(r"(.+?) ?<([^<>]+)>", content, re.S)
    words, target = labelled.groups() if labelled else ("", content)
    if name.startswith("cite"):
        form = "{name} ({year})" if name.startswith("cite:t") else "{name}, {year}"
        cited = "; ".join(cite(key, context, form) for key in re.findall(KEY, content))
        return "" if name == "cite:empty" else cited if name.startswith("cite:t") else f"({cited})"
    if name in ("ref", "numref", "eq"):
        return reference(target, "" if name == "numref" else words)
    if name == "doc":
        return f'<a href="{escape(target)}">{escape(words)}</a>'
    if name == "math":
        return latex_to_mathml(content)
    tag = {"sub": "sub", "sup": "sup", "kbd": "kbd", "code": "code"}.get(name, "span")
    return f"<{tag}>{escape(words or content)}</{tag}>"


def _computed(found: re.Match[str], context: Context) -> str:
    context.skip("A value that code computes when the book is built.")
    return "<i>[computed value]</i>"


def _shortcode(found: re.Match[str], context: Context) -> str:
    if found[1] == "video":
        return f'<video src="{escape(found[2].strip().partition(" ")[0])}"></video>'
    if found[1] not in ("pagebreak", "title"):
        context.skip(f"The shortcode “{found[1]}” is not supported.")
    return ""


def _equation(found: re.Match[str], context: Context) -> str:
    return display_formula(found[1], attribute(found[2] or "", "id"), context)


RULES: dict[str, list[tuple[str, Rewrite]]] = {
    "all": [
        (r"\$\$((?:[^$]|\$(?!\$)){1,10000})\$\$( *\{#[\w:-]+\})?", _equation),
        (r"\$((?:\\.|[^$\\`]){1,2000})\$(?!\d)", _dollars),
        (r"\\\\?\((.{1,2000}?)\\\\?\)", lambda found, _: latex_to_mathml(found[1])),
        (r"\\\\?\[(.{1,2000}?)\\\\?\]", _brackets),
        (
            r"(\\begin\{(?:equation|align|gather)\*?\}.{1,5000}?\\end\{(?:equation|align|gather)\*?\})()",
            _equation,
        ),
        (r"\{\{(?:< *|#)(\w+)([^{}\n]*?)>?\}\}", _shortcode),
    ],
    "quarto": [
        (r"`(?:r|\{\w+\}) [^`]+`", _computed),
        (
            r"\[([^\[\]]{0,200}?(?<![\w/])@[^\[\]]{1,2000})\](?![(\[])",
            lambda found, context: cite_group(found[1], context),
        ),
        (rf"(?<![\w/])@({KEY})", lambda found, context: cite(found[1], context, "{name} ({year})")),
        (r"\^([^\s^\[\]]{1,40})\^", lambda found, _: f"<sup>{escape(found[1])}</sup>"),
        (r"(?<!~)~([^\s~]{1,40})~(?!~)", lambda found, _: f"<sub>{escape(found[1])}</sub>"),
    ],
    "myst": [(r"\{([a-z][\w:-]{0,30})\}`([^`]+)`", _role)],
}
COMPILED = {
    dialect: [
        (re.compile(pattern, re.S), rewrite)
        for pattern, rewrite in RULES["all"] + RULES.get(dialect, [])
    ]
    for dialect in ("plain", "mdbook", "quarto", "myst")
}
TRAILING_ATTRIBUTES = re.compile(ATTRIBUTES)
SPAN = re.compile(rf"\[([^\[\]]{{1,2000}})\]{ATTRIBUTES}")


def rewrite_rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\{`[@^~" or (silent and state.src[state.pos] == "["):
        return False
    context = state.env["context"]
    for pattern, rewrite in COMPILED[context.dialect]:
        found = pattern.match(state.src, state.pos, state.posMax)
        if found and (html := "" if silent else rewrite(found, context)) is not None:
            if not silent:
                state.push("html_inline", "", 0).content = html
            state.pos = found.end()
            return True
    return False


def attributes_rule(state: StateInline, silent: bool) -> bool:
    """Pandoc's `{...}` after a picture, link or code, and its `[text]{...}`."""
    if silent:
        return False
    if span := SPAN.match(state.src, state.pos, state.posMax):
        state.push("html_inline", "", 0).content = state.md.renderInline(
            span[1], {"context": state.env["context"]}
        )
        state.pos = span.end()
        return True
    last = state.tokens[-1] if state.tokens and not state.pending else None
    if not last or last.type not in ("image", "link_close", "code_inline"):
        return False
    if found := TRAILING_ATTRIBUTES.match(state.src, state.pos, state.posMax):
        last.meta["attributes"] = found[0]
        state.pos = found.end()
    return bool(found)
