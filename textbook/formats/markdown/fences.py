"""Fenced blocks: code, MyST's directives, and Quarto's chunks, which are never run."""

import re
from collections.abc import Callable
from html import escape
from textwrap import dedent

from textbook.formats.answer_keys import picked
from textbook.formats.data import Question
from textbook.formats.markdown.context import Context
from textbook.formats.markdown.inline import attribute, display_formula

Render = Callable[[str], str]

NOTES = {"note", "tip", "hint", "warning", "caution", "important", "attention", "danger", "error"}
CODE = {"code", "code-block", "code-cell", "sourcecode"}
GENERATED = {"bibliography", "tableofcontents", "toctree", "contents", "index", "raw", "eval-rst"}
FILES = {"include", "literalinclude"}
ENGINES = {"r", "python", "julia", "ojs", "bash", "sh", "sql", "stan", "mermaid", "dot"}
OPTIONS = re.compile(r"\A(?:---\n.*?\n---\n|(?:[ \t]*:[\w-]+:[^\n]*\n)+)", re.S)
R_STRING = r"""(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)')"""


def render_fence(info: str, body: str, context: Context, render: Render) -> str:
    braced = re.match(r"\{(=?[\w:-]+)([^\n]*)", info.strip())
    name = braced[1].lower() if braced else ""
    if name.startswith("="):
        return body if name == "=html" else ""
    if braced and name in ENGINES:
        return _chunk(braced[2], body, context, render)
    if braced and braced[2].startswith("}"):
        return _directive(name, braced[2][1:].strip(), body, context, render)
    if info.strip() == "math":
        return f'<div class="equation">{display_formula(body, "", context)}</div>'
    if context.dialect == "mdbook" and info.strip().startswith("rust"):
        body = re.sub(r"^[ \t]*#(?: .*)?\n", "", body, flags=re.M)  # lines that mdBook hides
    return _code(body)


def figure(content: str, caption: str, name: str, context: Context) -> str:
    kind = "Table" if name.startswith("tbl-") else "Figure"
    caption = context.number(name, kind) + caption
    anchor = f' id="{escape(name)}"' if name else ""
    return f"<figure{anchor}>{content}{caption and f'<figcaption>{caption}</figcaption>'}</figure>"


def unwrapped(html: str) -> str:
    """Without the paragraph around it, if it is just one."""
    html = html.strip()
    return (
        html[3:-4]
        if html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
        else html
    )


def _code(body: str) -> str:
    lines = body.strip("\n").rstrip()
    return f"<pre><code>{escape(lines)}</code></pre>\n"


def _directive(name: str, argument: str, body: str, context: Context, render: Render) -> str:
    header = OPTIONS.match(body)
    options = dict(re.findall(r"^\s*:?([\w-]+): *(.*)", header[0] if header else "", re.M))
    body = body[header.end() :] if header else body
    target = options.get("name") or options.get("label", "")
    if name in ("figure", "image"):
        picture = f'<img src="{escape(argument)}" alt="{escape(options.get("alt", ""))}">'
        return figure(picture, unwrapped(render(body)), target, context)
    if name == "math":
        return f'<div class="equation">{display_formula(argument + body, target, context)}</div>'
    if name in CODE:
        return "" if re.search("remove-(cell|input)", options.get("tags", "")) else _code(body)
    if name in GENERATED | FILES:
        context.skip(f"The “{name}” directive is filled in only when the book is built.")
        return ""
    if name == "glossary":
        entries = re.findall(r"^(\S.*)\n((?:[ \t].*\n|\n)*)", body, re.M)
        lines = (
            f"<dt>{unwrapped(render(term))}</dt><dd>{render(dedent(text))}</dd>"
            for term, text in entries
        )
        return f'<dl class="glossary">{"".join(lines)}</dl>'
    if name in NOTES or name == "seealso":
        argument, body = name.title().replace("also", " also"), f"{argument}\n{body}"
    title = argument and f'<p class="note-title">{unwrapped(render(argument))}</p>'
    return f'<aside id="{escape(target or name)}" class="note">{title}{render(body)}</aside>'


def _chunk(header: str, body: str, context: Context, render: Render) -> str:
    options = dict(re.findall(r"^#\| *([\w.-]+): *(.*)", body, re.M))
    code = re.sub(r"^#\|.*\n", "", body, flags=re.M)

    def option(name: str) -> str:
        spellings = (name, name.replace("-", "."))
        values = (
            options.get(n, "").strip("\"' ") or attribute(header, re.escape(n)) for n in spellings
        )
        return next(filter(None, values), "").replace("\\\\", "\\")

    if option("include").lower() in ("false", "f"):
        return ""
    if question := _web_exercise(code, render):
        return context.mark(question)
    label = option("label") or "".join(re.findall(r"^[ ,]*([\w-]+) *[,}]", header))
    caption = option("fig-cap") or option("tbl-cap")
    shown = "" if option("echo").lower() in ("false", "f") else _code(code)
    file = re.search(rf"include_graphics\(\s*{R_STRING}", code)
    named = label.startswith(("fig-", "tbl-"))
    if not file and (caption or named or not shown):
        context.skip("A figure, table or result that code makes when the book is built.")
    if not (file or caption or named):
        return shown
    picture = '<span class="missing-picture">Made by code when the book is built</span>'
    if file:
        picture = (
            f'<img src="{escape(file[1] or file[2] or "")}" alt="{escape(option("fig-alt"))}">'
        )
    return shown + figure(picture, unwrapped(render(caption)), label if named else "", context)


def _web_exercise(code: str, render: Render) -> Question | None:
    """The R package webexercises marks the right option `answer =`. The stem stands before it."""
    if "longmcq(" not in code:
        return None
    found = re.findall(rf"(answer\s*=\s*)?{R_STRING}", code)
    texts = [
        (re.sub(r"\\(.)", r"\1", double or single), bool(right)) for right, double, single in found
    ]
    if len(texts) < 2 or sum(right for _, right in texts) != 1 or "paste" in code:
        return None
    kind, options = picked([(unwrapped(render(text)), right) for text, right in texts])
    return Question("", kind, "", "", tuple(options))
